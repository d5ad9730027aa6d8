import { useSelector } from '@xstate/react';
import { useDeferredValue, useEffect, useMemo, useRef, type KeyboardEvent, type ReactNode } from 'react';
import type { HighlightIndex } from '#lib/code-lines.ts';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import type { Control } from '#lib/widget-data.ts';
import { getRunOutcome } from '#machines/playback/outcome.ts';
import { VIEW_NAMES, type ViewName } from '#machines/player/machine.ts';
import { occurredBefore, type CallRecord } from '#machines/trace/trace.ts';
import type { RunScript } from '#machines/types/run-script.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { Beats } from './beats.tsx';
import { Controls, formatStepCount } from './controls.tsx';
import { LoopDiagram } from './diagram/loop-diagram.tsx';
import { Heading } from './heading.tsx';
import { onStepperKey } from './keys.ts';
import { getStepCaption } from './labels.ts';
import { Notes } from './notes.tsx';
import { ModeSwitch, ViewTabs } from './switches.tsx';
import { useDeferredCodePreload } from './use-deferred-code.ts';
import { usePlayerPosition, type PlayerActor } from './use-player.ts';
import { ViewPanel } from './view-panel.tsx';

export interface StepperViewProps {
  player: PlayerActor;
  id?: string;
  highlightIndex?: HighlightIndex;
  hiddenControls?: readonly Control[];
  /** The views that have a tab. The selected view always has one. */
  views?: readonly ViewName[];
  /** A link with this `id` opens the stepper. */
  hasLink?: boolean;
  /** Makes Reset seek to the first step without removing the user actions. */
  keepsUserActions?: boolean;
  /** The calls that the table lists. Defaults to all. */
  calls?: CallRecord[];
  /** Additional controls beside the tabs. */
  switches?: ReactNode;
  /** Rendered above the controls. */
  goals?: ReactNode;
  /** Rendered below the step's note. */
  feedback?: ReactNode;
  /** Rendered directly below the view. */
  composer?: ReactNode;
  /** Rendered below both panes. */
  children?: ReactNode;
  onKeyDown?: (event: KeyboardEvent<HTMLElement>) => void;
}

const EMPTY_HIGHLIGHT_INDEX = {};
const NO_CONTROLS: readonly Control[] = [];

export const isViewOffered = (view: ViewName, run: RunScript, hiddenControls: readonly Control[]) =>
  !hiddenControls.includes(view) && (view !== 'files' || run.files !== undefined);

export const isModeOffered = (run: RunScript, hiddenControls: readonly Control[]) =>
  !hiddenControls.includes('mode') && run.origin === 'authored';

/** The presentational stepper. The caller owns `player`. */
export function StepperView({
  player,
  id,
  highlightIndex = EMPTY_HIGHLIGHT_INDEX,
  hiddenControls = NO_CONTROLS,
  views = VIEW_NAMES,
  hasLink,
  keepsUserActions,
  calls,
  switches,
  goals,
  feedback,
  composer,
  children,
  onKeyDown,
}: StepperViewProps) {
  const t = useTranslator(stepperStrings);
  const { send } = player;
  const position = usePlayerPosition(player);
  const { playback, stepIndex, maxStepIndex, eventCount, turn, isBetweenSteps } = position;
  const selectedView = useSelector(player, ({ context }) => context.view);
  // The previous view stays on screen until the selected one has loaded.
  const view = useDeferredValue(selectedView);
  const { run } = playback.source;
  const root = useRef<HTMLElement>(null);
  useDeferredCodePreload();
  const tabs = useMemo(
    () =>
      VIEW_NAMES.filter(
        (name) => name === selectedView || (views.includes(name) && isViewOffered(name, run, hiddenControls)),
      ),
    [selectedView, views, run, hiddenControls],
  );
  const hasTabs = !hiddenControls.includes('tabs') && tabs.length > 1;
  const hasBatch = useMemo(() => playback.trace.turns.some((turn) => turn.calls.length > 1), [playback]);
  // A step's beat is that of its response, so it is not known until that has arrived.
  const hasNextResponse =
    isBetweenSteps &&
    occurredBefore(playback.trace.turns[turn - 1]?.responded, eventCount) &&
    turn === playback.getStep(stepIndex + 1).turn;
  const beat = playback.getStepBeat(stepIndex + Number(hasNextResponse));
  const isAwaitingLearner =
    playback.source.isLearnerControlled && playback.getStep(stepIndex).kind === 'drafting';

  useEffect(() => {
    const dataset = root.current?.dataset;
    if (!dataset || 'live' in dataset) return;
    dataset.live = '';
    if ('moved' in dataset) send({ type: 'seek', stepIndex: Number(dataset.at) });
  }, [send]);

  return (
    <section
      ref={root}
      id={id}
      className="stepper"
      role="group"
      aria-label={run.title}
      tabIndex={-1}
      data-at={stepIndex}
      data-mode={playback.options.mode}
      data-last={maxStepIndex ?? playback.lastStepIndex}
      data-beat={beat}
      data-back={playback.isRetryStep(stepIndex)}
      data-outcome={(!isBetweenSteps && getRunOutcome(playback, stepIndex)?.kind) || ''}
      onKeyDown={(event) => {
        onKeyDown?.(event);
        onStepperKey(event, player);
      }}
      suppressHydrationWarning
    >
      <Heading
        player={player}
        linkId={hasLink && !hiddenControls.includes('link') ? id : undefined}
        root={hiddenControls.includes('fullscreen') ? undefined : root}
      />
      {goals}
      <div data-search-ignore="" className="toolbar">
        <Controls {...{ player, hiddenControls, keepsUserActions }} />
        {!hiddenControls.includes('beats') && <Beats current={beat} />}
        <p className="visually-hidden" role="status">
          {t(isAwaitingLearner ? 'announceWaiting' : 'announce', {
            n: stepIndex + 1,
            total: formatStepCount(position),
            beat: t(playback.getStepBeat(stepIndex)),
            note: getStepCaption(playback, stepIndex, t).replaceAll('`', ''),
          })}
        </p>
      </div>
      <Notes player={player} />
      {feedback}
      <div data-search-ignore="" className="panes">
        {!hiddenControls.includes('diagram') && <LoopDiagram {...{ player, hiddenControls }} />}
        {!hiddenControls.includes('view') && (
          <div className="view-pane">
            <div className="switches needs-script">
              {hasTabs && (
                <div data-part="tabs">
                  <ViewTabs player={player} tabs={tabs} />
                </div>
              )}
              {hasBatch && isModeOffered(run, hiddenControls) && (
                <div data-part="mode">
                  <ModeSwitch player={player} />
                </div>
              )}
              {switches}
            </div>
            <ViewPanel
              {...{ player, view, hasTabs, highlightIndex, calls }}
              hasSetup={!hiddenControls.includes('setup')}
            />
            {composer}
          </div>
        )}
      </div>
      {children}
      <i className="stepper-end" hidden />
    </section>
  );
}
