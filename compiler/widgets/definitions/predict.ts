import type { ListItem, PhrasingContent, RootContent } from 'mdast';
import { toString } from 'mdast-util-to-string';
import type { PredictionChoice } from '#lib/widget-data.ts';
import { Playback } from '#machines/playback/playback.ts';
import { getUserActionStepIndexes } from '#machines/playback/user-actions.ts';
import { hasDecisions } from '#machines/player/attempt.ts';
import type { PlayerState } from '#machines/player/machine.ts';
import { parsePlayerState } from '#machines/player/url-codec.ts';
import type { ExecutionMode } from '#machines/types/events.ts';
import { slugify } from '../../fs/names.ts';
import { createEnumSchema, createObjectSchema, createTextSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget, type LoadContext } from '../definition.ts';
import { computePredictionResult, PREDICTION_KINDS, type PredictionQuery } from '../prediction-result.ts';
import { createCountSchema, idSchema, runNameSchema } from '../prop-schemas.ts';
import { createPart } from '../question-parts.ts';
import { reportError, simulateFiniteRun } from '../run-lookup.ts';
import { resolveParts, stepperPropsSchema } from './stepper.ts';

const MODES = ['parallel', 'sequential'] as const;

/** The prop that each kind takes. Only `match` is optional. */
const PARAMETER_BY_KIND: Partial<Record<PredictionQuery['of'], keyof PredictionQuery>> = {
  calls: 'match',
  finishedFirst: 'turn',
  receivedFirst: 'turn',
  result: 'call',
  written: 'path',
  exists: 'path',
};

/** Returns `undefined` unless `item` is one paragraph with exactly one code span. */
function parseChoice({ children: [block, ...otherBlocks] }: ListItem): PredictionChoice | undefined {
  const nodes = block?.type === 'paragraph' && otherBlocks.length === 0 ? block.children : [];
  const [code, ...otherCode] = nodes.filter((node) => node.type === 'inlineCode');
  if (!code || otherCode.length > 0) return undefined;
  const label = nodes.map((node) => (node === code ? `\`${code.value}\`` : toString(node))).join('');
  return { value: code.value, label };
}

/** Returns the props of the stepper `id`, or reports an error if it is missing or does not show `run`. */
function findStepperProps(id: string, run: string, context: LoadContext) {
  const use = context.uses.find((candidate) => candidate.name === 'Stepper' && candidate.id === id);
  if (!use)
    return reportError(
      context,
      `This lesson has no <Stepper> with the id "${id}".`,
      `Add <Stepper run="${run}" /> after <Predict>, or set "stepper" to the id of its stepper.`,
    );
  const props = stepperPropsSchema.parse(use.rawProps);
  const resolveRun = (name: string) => context.resources.resolveRun(name, use.location)?.run;
  if (props.run === run || resolveRun(props.run) === resolveRun(run)) return props;
  return reportError(
    context,
    `The stepper "${id}" shows the run "${props.run}", not "${run}".`,
    'Give both the same "run", or set "stepper" to the id of another stepper.',
  );
}

/** Parses the `with` prop. Unlike a link, it may have no invalid parameter. */
function parseBranch(parameters: string, mode: ExecutionMode, context: LoadContext) {
  const initialState: PlayerState = { stepIndex: 0, view: 'transcript', options: { mode }, userActions: [] };
  const { options, userActions } = parsePlayerState(`run=&${parameters}`, '', initialState) ?? initialState;
  const parsedCount = userActions.length + [options.gate, options.gatePattern].filter(Boolean).length;
  if (parsedCount === new URLSearchParams(parameters).size) return { options, userActions };
  return reportError(
    context,
    `with="${parameters}" has an invalid parameter.`,
    'Copy only the "do", "gate" and "match" parameters from a link to a step.',
  );
}

export const predictWidget = defineWidget({
  name: 'Predict',
  propsSchema: createObjectSchema({
    id: idSchema,
    run: runNameSchema,
    stepper: idSchema,
    of: createEnumSchema(PREDICTION_KINDS),
    mode: createEnumSchema(MODES).optional(),
    with: createTextSchema().optional(),
    match: createTextSchema().optional(),
    turn: createCountSchema(10_000).optional(),
    call: createCountSchema(10_000).optional(),
    path: createTextSchema().optional(),
  }),
  hasChildren: true,
  derivedIdSuffixes: ['-prompt', '-result'],
  minutes: 0.5,
  compileData(props, node, { diagnostics, getLocation }) {
    const addError = (message: string, hint: string) =>
      diagnostics.addError(getLocation(node), message, hint);
    for (const name of ['match', 'turn', 'call', 'path'] as const) {
      const isAccepted = PARAMETER_BY_KIND[props.of] === name;
      if (!isAccepted && props[name] !== undefined)
        return addError(`of="${props.of}" does not take "${name}".`, `Remove "${name}".`);
      if (isAccepted && name !== 'match' && props[name] === undefined)
        return addError(`of="${props.of}" requires "${name}".`, `Add "${name}".`);
    }
    const blocks: RootContent[] = [...node.children];
    const list = props.of === 'result' ? blocks.pop() : undefined;
    const items = list?.type === 'list' && blocks.length > 0 ? list.children : [];
    const choices = items.flatMap((item) => parseChoice(item) ?? []);
    if (list && new Set(choices.map(({ value }) => value)).size < Math.max(2, items.length))
      return addError(
        'of="result" requires a prompt and then two or more choices, each with one distinct code span.',
        'End it with a list, such as "- `RETRIES = 2`" and "- `RETRIES = 3`".',
      );
    // The children of an element on one line have no paragraph.
    const isPhrasing = blocks.some(({ type }) => type === 'text');
    node.children = [
      createPart(
        'prompt',
        isPhrasing ? [{ type: 'paragraph', children: blocks as PhrasingContent[] }] : blocks,
      ),
    ];
    return {
      label: blocks
        .map((block) => toString(block))
        .join(isPhrasing ? '' : ' ')
        .replace(/\s+/g, ' ')
        .trim(),
      choices,
    };
  },
  loadData(props, context) {
    const use = context.uses.find(({ location }) => location === context.location);
    const { label = '', choices } = (use?.name === 'Predict' && use.data) || {};
    const source = choices && simulateFiniteRun(props.run, context)?.playback.source;
    const stepperId = props.stepper ?? slugify(props.run);
    const stepper = source && findStepperProps(stepperId, props.run, context);
    const branch = stepper && parseBranch(props.with ?? '', props.mode ?? stepper.mode, context);
    if (!branch) return undefined;
    const { options, userActions } = branch;
    const { hiddenControls } = resolveParts(stepper);
    if (
      (hasDecisions(branch) && !stepper.interactive) ||
      (options.gate && hiddenControls.includes('gates')) ||
      (options.mode !== stepper.mode && hiddenControls.includes('mode'))
    )
      return reportError(
        context,
        `The stepper "${stepperId}" has no control for this "with" or "mode".`,
        'For "with", make the stepper interactive. Do not hide the "gates" or "mode" control that the branch uses.',
      );
    if (source.run.excerpt?.turnsAfter)
      return reportError(
        context,
        'A prediction requires the end of its run, which this excerpt omits.',
        "Import a range that includes the run's last turn, or ask with <Question>.",
      );
    const simulateBranch = (mode: ExecutionMode) =>
      new Playback({ ...source, isInteractive: stepper.interactive }, { ...options, mode }, userActions);
    const playback = simulateBranch(options.mode);
    const unusedAction = userActions[getUserActionStepIndexes(playback).indexOf(undefined)];
    if (unusedAction || !playback.hasEnded)
      return reportError(
        context,
        unusedAction
          ? `The event "${unusedAction.triggerEvent}" in "with" does not occur in the run.`
          : 'The branch in "with" does not end, because it waits at a gate.',
        'Take the stepper to the end of the branch, and copy the parameters from its link.',
      );
    const computed = computePredictionResult(props, choices, playback, context);
    if ('message' in computed) return reportError(context, computed.message, computed.hint);

    // A reader who switches to the other mode also sees the result, if it is the same there.
    const stepIndexByMode = { [options.mode]: computed.stepIndex };
    const otherPlayback = simulateBranch(options.mode === 'parallel' ? 'sequential' : 'parallel');
    const other = otherPlayback.hasEnded && computePredictionResult(props, choices, otherPlayback, context);
    if (other && 'result' in other && other.result === computed.result)
      stepIndexByMode[otherPlayback.options.mode] = other.stepIndex;
    return {
      label,
      choices: computed.choices,
      outcome: { stepperId, branch, stepIndexByMode, result: computed.result },
    };
  },
});
