import { HIGHLIGHTS, type Control } from '#lib/widget-data.ts';
import { Playback } from '#machines/playback/playback.ts';
import { VIEW_NAMES } from '#machines/player/machine.ts';
import { formatSuggestion } from '../../diagnostics/diagnostics.ts';
import { createEnumSchema, createObjectSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';
import { createCountSchema, idSchema } from '../prop-schemas.ts';
import { reportError } from '../run-lookup.ts';
import { resolveParts, stepperPropsSchema } from './stepper.ts';

/** The parts that must be shown for a highlight to be visible, if they are not just the part of its name. */
const REQUIRED_PARTS: Partial<Record<(typeof HIGHLIGHTS)[number], Control[]>> = {
  model: ['diagram'],
  harness: ['diagram'],
  tools: ['diagram'],
  messages: ['diagram', 'messages'],
  code: ['diagram', 'code'],
  note: [],
  queues: [],
};

export const stepLinkWidget = defineWidget({
  name: 'StepLink',
  propsSchema: createObjectSchema({
    stepper: idSchema,
    step: createCountSchema(10_000).optional(),
    view: createEnumSchema(VIEW_NAMES).optional(),
    mode: createEnumSchema(['parallel', 'sequential']).optional(),
    part: createEnumSchema(HIGHLIGHTS).optional(),
  }),
  isInline: true,
  hasChildren: true,
  loadData({ stepper: stepperId, step, view, mode, part }, context) {
    const { uses, location, resources } = context;
    const steppers = uses.filter(({ name }) => name === 'Stepper');
    const ownIndex = uses.findIndex((use) => use.location === location);
    const stepper = stepperId
      ? steppers.find(({ id }) => id === stepperId)
      : (steppers.findLast((use) => uses.indexOf(use) < ownIndex) ?? steppers[0]);
    if (!stepper)
      return reportError(
        context,
        `This lesson has no stepper${stepperId ? ` "${stepperId}"` : ''}.`,
        formatSuggestion(
          stepperId ?? '',
          steppers.map(({ id }) => id),
          'Add a <Stepper>, or remove the link.',
        ),
      );
    const props = stepperPropsSchema.parse(stepper.rawProps);
    const { hiddenControls, firstSteps } = resolveParts(props);
    const requiredParts = [
      ...(part ? (REQUIRED_PARTS[part] ?? [part as Control]) : []),
      ...(view ? (['view', view] as const) : []),
      ...(mode ? (['mode'] as const) : []),
    ];
    const missingPart =
      requiredParts.find(
        (name) => hiddenControls.includes(name) || (firstSteps[name] ?? 1) > (step ?? Infinity),
      ) ??
      (!props.interactive && (part === 'queues' || part === 'gates') && part);
    if (missingPart)
      return reportError(
        context,
        `The stepper "${stepper.id}" does not show "${missingPart}"${step ? ` at step ${step}` : ''}.`,
        'Change the stepper’s "show", "hide" or "interactive", or link to something that it shows.',
      );
    const source = resources.simulateRun(props.run, stepper.location)?.playback.source;
    if (!source) return undefined;
    const playback = new Playback(
      { ...source, isInteractive: props.interactive },
      { mode: mode ?? props.mode },
    );
    if (step && playback.simulateThrough(step - 1) < step - 1)
      return reportError(
        context,
        `The stepper "${stepper.id}" has no step ${step}.`,
        `Use a step up to ${playback.steps.length}.`,
      );
    const parameters = Object.entries({ run: stepper.id, step, view, mode, part }).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, `${value}`]],
    );
    return { href: `#${new URLSearchParams(parameters)}` };
  },
});
