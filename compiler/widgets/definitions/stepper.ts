import { z } from 'zod';
import { CONTROLS, PARTS, type Control } from '#lib/widget-data.ts';
import { VIEW_NAMES } from '#machines/player/machine.ts';
import { getGoalId } from '#machines/types/run-script.ts';
import { slugify } from '../../fs/names.ts';
import { createEnumSchema, createObjectSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';
import { createCountSchema, createListSchema, idSchema, modeSchema, runNameSchema } from '../prop-schemas.ts';
import { reportError } from '../run-lookup.ts';
import { omitUnusedFiles } from '../unused-files.ts';

const MAX_FIRST_STEP = 200;
/** These parts have no step of their own: they belong to the heading or to the first step. */
const UNTIMED_PARTS: Control[] = ['link', 'fullscreen', 'setup'];

/** A part, as in `code`, or a part and the step at which it appears, as in `code@3`. */
const shownPartSchema = z.preprocess(
  (value) => {
    const [part, step] = String(value).split('@');
    return { part: part?.trim(), step: step?.trim() };
  },
  z.object({ part: createEnumSchema(PARTS), step: createCountSchema(MAX_FIRST_STEP).optional() }),
);

export const stepperPropsSchema = createObjectSchema({
  run: runNameSchema,
  id: idSchema,
  view: createEnumSchema(VIEW_NAMES).default('transcript'),
  views: createListSchema(createEnumSchema(VIEW_NAMES)).optional(),
  mode: modeSchema,
  interactive: z.boolean().optional(),
  show: createListSchema(shownPartSchema).optional(),
  hide: createListSchema(createEnumSchema(CONTROLS)).default([]),
  protocols: z.boolean().optional(),
});

/** `show` hides every part that it does not list. Listing a part lists the one that contains it. */
export function resolveParts({ show, hide, views, interactive }: z.infer<typeof stepperPropsSchema>) {
  const shownParts = new Set<Control>(show?.map(({ part }) => part) ?? PARTS);
  const hasAny = (...parts: Control[]) => parts.some((part) => shownParts.has(part));
  if (views) shownParts.add('tabs');
  if (hasAny('messages', 'code', 'tokens', 'clock')) shownParts.add('diagram');
  if (interactive || hasAny('tabs', 'mode', 'setup', 'gates')) shownParts.add('view');
  // Without tabs, a link can still open another view, which then has one.
  const hasTabs = shownParts.has('tabs');
  if (shownParts.has('view')) shownParts.add('tabs');
  const hiddenControls = [...new Set([...hide, ...PARTS.filter((part) => !shownParts.has(part))])];
  const firstSteps: Partial<Record<Control, number>> = Object.fromEntries(
    (show ?? []).flatMap(({ part, step = 1 }) => (step > 1 ? [[part, step]] : [])),
  );
  return { hiddenControls, firstSteps, otherViews: views ?? (hasTabs ? undefined : []) };
}

export const stepperWidget = defineWidget({
  name: 'Stepper',
  propsSchema: stepperPropsSchema,
  minutes: 1.5,
  getDefaultId: (props) => slugify(props.run),
  loadData(props, context) {
    const highlightedRun = context.resources.resolveRun(props.run, context.location);
    if (!highlightedRun) return undefined;
    const { origin, agent, files } = highlightedRun.run;
    const rejectProp = (prop: string, requirement: string) =>
      reportError(
        context,
        `${prop} requires ${requirement}, and "${props.run}" is not one.`,
        `Remove ${prop}.`,
      );
    if (props.interactive && (origin === 'captured' || agent))
      return rejectProp('"interactive"', 'an authored run of Pi');
    if (props.protocols && !agent) return rejectProp('"protocols"', 'a run with an "agent"');
    if (props.view === 'files' && !files) return rejectProp('view="files"', 'a run with a workspace');
    const { hiddenControls, firstSteps, otherViews } = resolveParts(props);
    const untimedPart = UNTIMED_PARTS.find((part) => firstSteps[part]);
    if (untimedPart)
      return reportError(
        context,
        `"${untimedPart}" cannot appear at a later step.`,
        `Write "${untimedPart}" without "@".`,
      );
    if (props.interactive && props.hide.includes('view'))
      return reportError(
        context,
        'An interactive stepper has its message box below its view.',
        'Remove "view" from hide.',
      );
    const hasFilesTab = !otherViews || [props.view, ...otherViews].includes('files');
    return {
      ...(hasFilesTab ? highlightedRun : omitUnusedFiles(highlightedRun)),
      view: props.view,
      views: otherViews && [props.view, ...otherViews],
      mode: props.mode,
      hiddenControls,
      firstSteps,
      isInteractive: props.interactive,
      hasProtocolSwitch: props.protocols,
    };
  },
  listTasks: ({ run, isInteractive }, id) =>
    (isInteractive ? run.goals : []).map((goal) => ({
      kind: 'goal',
      id: `${id}/${getGoalId(goal)}`,
      anchor: id,
      label: goal.text,
    })),
});
