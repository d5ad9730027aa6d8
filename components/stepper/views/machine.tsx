import { stateStrings, transitionStrings } from '#lib/i18n/machine.ts';
import { deferredStepperStrings } from '#lib/i18n/stepper-deferred.ts';
import type { StringTable } from '#lib/i18n/translator.ts';
import { LOOP_STATE_GRAPH } from '#machines/loop/state-graph.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import type { ViewProps } from './view-props.ts';
import {
  BATCH_BOUNDS,
  CHART_SIZE,
  STATE_CENTERS,
  STATE_SIZE,
  createTransitionPath,
} from './machine-layout.ts';
import './machine.css';

const COMPOUND_STATE_NAME = 'batch';

const hasTransition = (sourceName: string, name: string) =>
  LOOP_STATE_GRAPH.some(
    (state) => state.name === sourceName && state.transitions.some(({ targetName }) => targetName === name),
  );

const STATE_SHAPES = LOOP_STATE_GRAPH.map(({ name, transitions }) => {
  const [x, y] = STATE_CENTERS[name] ?? [0, 0];
  const targetNames = [...new Set(transitions.map(({ targetName }) => targetName))];
  const paths = targetNames.map((targetName) =>
    createTransitionPath(name, targetName, hasTransition(targetName, name)),
  );
  return { name, x, y, transitionPath: paths.join('') };
});

/** Like `useTranslator`, but the function returns `undefined` for a key that `table` lacks. */
function useOptionalTranslator(table: StringTable) {
  const t = useTranslator(table);
  return (key = '') => (Object.hasOwn(table.texts, key) ? t(key) : undefined);
}

export function MachineView({ playback, stepIndex, eventCount, isBetweenSteps }: ViewProps) {
  const t = useTranslator(deferredStepperStrings);
  const describeState = useOptionalTranslator(stateStrings);
  const describeCondition = useOptionalTranslator(transitionStrings);
  const event =
    (isBetweenSteps && playback.trace.events[eventCount - 1]) || playback.getStep(stepIndex).event;
  const firstEventIndex = playback.steps[isBetweenSteps ? stepIndex : stepIndex - 1]?.eventCount ?? 0;
  const visitedStates = new Set<string>(
    playback.trace.events.slice(firstEventIndex, eventCount).map(({ state }) => state),
  );
  const current = LOOP_STATE_GRAPH.find(({ name }) => name === event.state);
  return (
    <div className="machine">
      <svg
        viewBox={`0 0 ${CHART_SIZE.width} ${CHART_SIZE.height}`}
        role="img"
        aria-label={t('statechart', { state: event.state })}
      >
        <rect className="compound-state" {...BATCH_BOUNDS} rx={6} />
        <text className="compound-name" x={BATCH_BOUNDS.x + 5} y={BATCH_BOUNDS.y + 12}>
          {COMPOUND_STATE_NAME}
        </text>
        {STATE_SHAPES.map(({ name, x, y, transitionPath }) => (
          <g
            key={name}
            data-state={name}
            data-when={name === event.state ? 'now' : visitedStates.has(name) ? 'past' : undefined}
          >
            <path d={transitionPath} />
            <rect x={x - STATE_SIZE.width / 2} y={y - STATE_SIZE.height / 2} {...STATE_SIZE} rx={5} />
            <text x={x} y={y + 4}>
              {name.split('.').at(-1)}
            </text>
          </g>
        ))}
      </svg>
      <div className="state-note">
        <p>
          <code>{current?.name}</code> {describeState(current?.key)}
        </p>
        <ul>
          {current?.transitions.map(({ targetName, conditionKey }, index) => {
            const condition = describeCondition(conditionKey);
            return (
              <li key={index}>
                {t('goesTo', { state: targetName })}
                {current.transitions.length > 1 || condition ? `: ${condition ?? t('otherwise')}` : ''}
              </li>
            );
          })}
        </ul>
        <p className="muted">{t('passed')}</p>
      </div>
    </div>
  );
}
