import { useSelector } from '@xstate/react';
import { memo, useCallback, useDeferredValue, useEffect, useMemo, useRef, useState } from 'react';
import { replayStrings } from '#lib/i18n/replay.ts';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import { filterTrace, type TraceFilter } from '#machines/playback/filter.ts';
import type { RunRecord } from '#machines/trace/runs.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { jumpToStepper } from '../stepper/reveal.ts';
import { StepperView } from '../stepper/stepper-view.tsx';
import { usePlayer } from '../stepper/use-player.ts';
import { truncateText } from '../stepper/labels.ts';
import { TranscriptOverridesContext } from '../stepper/views/transcript-overrides.ts';
import { Icon } from '../ui/icon.tsx';
import type { Subagent } from '#lib/logs/subagents/link.ts';
import { findStartingCall, type LoadedSession } from '#lib/logs/subagents/load-session.ts';
import { abbreviateCall } from './abbreviate-call.ts';
import { Diagnosis } from './diagnosis.tsx';
import { FilteredTranscript } from './filtered-transcript.tsx';
import { renderModelText } from './model-markdown.tsx';
import { SubagentCard, SubagentList } from './subagent-list.tsx';
import { Findings, Totals } from './summary.tsx';
import { useSearchHighlight } from './use-search-highlight.ts';

/** The run selector lists this many runs around the current one. */
const MAX_LISTED_RUNS = 200;

const RunOptions = memo(function RunOptions({ runs, page }: { runs: RunRecord[]; page: number }) {
  const t = useTranslator(replayStrings);
  const stepperT = useTranslator(stepperStrings);
  const firstIndex = Math.max(0, (page - 0.5) * (MAX_LISTED_RUNS / 2));
  return runs.slice(firstIndex, firstIndex + MAX_LISTED_RUNS).map(({ turns, prompt }, index) => (
    <option key={firstIndex + index} value={firstIndex + index}>
      {t('runOption', {
        n: firstIndex + index + 1,
        turns: stepperT('turns', { n: turns.length }),
        prompt: truncateText(prompt, 60),
      })}
    </option>
  ));
});

/** Returns the nearest of `stepIndexes` after or before `currentIndex`, wrapping at the ends. */
const findAdjacentStep = (stepIndexes: number[], currentIndex: number, direction: 1 | -1) =>
  direction === 1
    ? (stepIndexes.find((candidateIndex) => candidateIndex > currentIndex) ?? stepIndexes[0])
    : (stepIndexes.findLast((candidateIndex) => candidateIndex < currentIndex) ?? stepIndexes.at(-1));

interface LogViewProps {
  loadedLog: LoadedSession;
  onOpenSubagent: (subagent: Subagent, button: HTMLElement) => void;
}

export function LogView({ loadedLog, onOpenSubagent }: LogViewProps) {
  const t = useTranslator(replayStrings);
  const stepperT = useTranslator(stepperStrings);
  const { playback, runs, subagents } = loadedLog;
  const player = usePlayer({ playback, view: 'transcript' });
  const { send } = player;
  const stepIndex = useSelector(player, ({ context }) => context.stepIndex);
  const [filter, setFilter] = useState<TraceFilter>({ tool: '', failuresOnly: false, text: '' });
  const deferredFilter = useDeferredValue(filter);
  const [aborted, error, length] = [
    stepperT('atAbortedResponse'),
    stepperT('errored', { error: '' }),
    stepperT('cutOff'),
  ];
  const filterResult = useMemo(
    () =>
      deferredFilter.tool || deferredFilter.failuresOnly || deferredFilter.text.trim()
        ? filterTrace(playback, deferredFilter, { aborted, error, length })
        : undefined,
    [playback, deferredFilter, aborted, error, length],
  );
  const tableCalls = useMemo(
    () => (filterResult ?? playback.trace).calls.map(abbreviateCall),
    [filterResult, playback],
  );
  const unfilteredOverrides = useMemo(() => {
    const subagentByCallId = new Map(
      subagents.map((subagent) => [findStartingCall(playback.trace, subagent)?.call.id, subagent]),
    );
    function renderCallFooter(callId: string) {
      const subagent = subagentByCallId.get(callId);
      return subagent && <SubagentCard subagent={subagent} onOpen={onOpenSubagent} />;
    }
    return { renderModelText, renderCallFooter };
  }, [playback, subagents, onOpenSubagent]);
  // A search alone keeps the whole transcript, so that each hit has its context.
  const transcriptOverrides =
    filterResult && (deferredFilter.tool || deferredFilter.failuresOnly)
      ? {
          ...unfilteredOverrides,
          transcript: <FilteredTranscript player={player} matches={filterResult.matches} />,
        }
      : unfilteredOverrides;
  const tools = useMemo(
    () => [...new Set(playback.trace.calls.map(({ call }) => call.tool))].sort(),
    [playback],
  );
  const runIndex = Math.max(
    0,
    runs.findLastIndex(({ startIndex }) => startIndex < playback.getStep(stepIndex).eventCount),
  );

  const seek = (candidateIndex?: number) =>
    candidateIndex !== undefined && send({ type: 'seek', stepIndex: candidateIndex });
  const seekRun = (index: number) => runs[index] && seek(playback.getEventStepIndex(runs[index].startIndex));
  // The memoized findings read the current step through a ref, so that stepping does not rerender them.
  const stepperRef = useRef<HTMLDivElement>(null);
  const stepIndexRef = useRef(stepIndex);
  useEffect(() => void (stepIndexRef.current = stepIndex), [stepIndex]);
  const seekToNextEvent = useCallback(
    (events: number[]) => {
      send({
        type: 'seek',
        stepIndex:
          findAdjacentStep(
            events.map((index) => playback.getEventStepIndex(index)),
            stepIndexRef.current,
            1,
          ) ?? 0,
      });
      jumpToStepper(stepperRef.current);
    },
    [send, playback],
  );

  useSearchHighlight(stepperRef, deferredFilter.text, stepIndex, filterResult?.stepIndexes);

  const renderArrowButton = (direction: 1 | -1, label: string, isDisabled: boolean, onClick: () => void) => (
    <button className="square" title={label} aria-disabled={isDisabled} onClick={onClick}>
      <Icon name={direction === 1 ? 'next' : 'back'} label={label} />
    </button>
  );
  const seekToMatch = (direction: 1 | -1) =>
    seek(findAdjacentStep(filterResult?.stepIndexes ?? [], stepIndex, direction));
  return (
    <>
      <Totals loadedLog={loadedLog} />
      <SubagentList loadedLog={loadedLog} onOpen={onOpenSubagent} onSeekNext={seekToNextEvent} />
      <Diagnosis loadedLog={loadedLog} onSeekNext={seekToNextEvent} />
      <Findings loadedLog={loadedLog} onSeekNext={seekToNextEvent} />
      <div className="actions run-selector">
        <select
          aria-label={t('run')}
          value={runIndex}
          onChange={(event) => seekRun(Number(event.target.value))}
        >
          <RunOptions runs={runs} page={Math.floor(runIndex / (MAX_LISTED_RUNS / 2))} />
        </select>
        {renderArrowButton(-1, t('previousRun'), runIndex === 0, () => seekRun(runIndex - 1))}
        {renderArrowButton(1, t('nextRun'), runIndex >= runs.length - 1, () => seekRun(runIndex + 1))}
      </div>
      <div className="actions">
        <input
          type="search"
          aria-label={t('search')}
          placeholder={t('search')}
          value={filter.text}
          onChange={(event) => setFilter({ ...filter, text: event.target.value })}
          onKeyDown={({ key }) => key === 'Enter' && seekToMatch(1)}
        />
        <select
          aria-label={t('tool')}
          value={filter.tool}
          onChange={(event) => setFilter({ ...filter, tool: event.target.value })}
        >
          <option value="">{t('allTools')}</option>
          {tools.map((tool) => (
            <option key={tool} value={tool}>
              {truncateText(tool, 30)}
            </option>
          ))}
        </select>
        <label className="button">
          <input
            type="checkbox"
            checked={filter.failuresOnly}
            onChange={() => setFilter({ ...filter, failuresOnly: !filter.failuresOnly })}
          />{' '}
          {t('failures')}
        </label>
        {renderArrowButton(-1, t('previousMatch'), !filterResult?.stepIndexes.length, () => seekToMatch(-1))}
        {renderArrowButton(1, t('nextMatch'), !filterResult?.stepIndexes.length, () => seekToMatch(1))}
        <small role="status">{filterResult && t('matches', { n: filterResult.stepIndexes.length })}</small>
      </div>
      <div ref={stepperRef}>
        <TranscriptOverridesContext value={transcriptOverrides}>
          <StepperView player={player} calls={tableCalls} />
        </TranscriptOverridesContext>
      </div>
    </>
  );
}
