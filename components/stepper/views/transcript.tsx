import { memo, use, useLayoutEffect, useMemo, useState } from 'react';
import type { HighlightIndex } from '#lib/code-lines.ts';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import type { Playback } from '#machines/playback/playback.ts';
import { getCallStatus, getCompletionRank } from '#machines/trace/calls.ts';
import type { CallRecord } from '#machines/trace/trace.ts';
import type { TraceEvent } from '#machines/types/events.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { InlineCodeText } from '../../ui/inline-code-text.tsx';
import { usePlayerPosition, useVirtualTime, type PlayerActor, type PlayerPosition } from '../use-player.ts';
import {
  getStepVisibility,
  scrollToCurrentStep,
  getRenderedStepRange,
  getVisibilityAttributes,
  isFullyPrerendered,
} from '../visibility.ts';
import { CallCard, FinishedCall, CallArguments, formatTimeSpan } from './call.tsx';
import { createTranscriptEntries, isTransient, type TranscriptEntry } from './entries.ts';
import { EventEntry } from './event.tsx';
import { RunSetup } from './setup.tsx';
import { TranscriptOverridesContext } from './transcript-overrides.ts';
import type { ViewProps } from './view-props.ts';

/** For a run that is not fully prerendered, the number of steps rendered before the current one. */
const RECENT_STEP_COUNT = 4;
const EXPANSION_STEP_COUNT = 20;

/** A tool call takes as long to write as this many characters of text. */
const CALL_LENGTH = 40;

const Event = memo(EventEntry);

const Finished = memo(function Finished({
  record,
  playback,
  isCollapsed,
  highlightIndex,
}: {
  record: CallRecord;
  isCollapsed: boolean;
  playback: Playback;
  highlightIndex: HighlightIndex;
}) {
  const t = useTranslator(stepperStrings);
  const batch = playback.trace.turns[record.turn - 1]?.calls ?? [];
  const isTimed = batch.length > 1 && batch.every(({ executed }) => executed) && playback.hasTimes;
  const timing = isTimed
    ? `${formatTimeSpan(record, t)}, ${t('finishedAs', { n: getCompletionRank(record, batch), total: batch.length })}`
    : undefined;
  return (
    <FinishedCall record={record} highlightIndex={highlightIndex} timing={timing} isCollapsed={isCollapsed} />
  );
});

const PENDING_STATUS_KEYS = {
  waiting: 'notStarted',
  gated: 'atTheGate',
  running: 'running',
  finished: 'finished',
} as const;

interface EntryProps {
  entry: TranscriptEntry;
  playback: Playback;
  visibility: string;
  /** For a call that has not been reported. */
  status?: keyof typeof PENDING_STATUS_KEYS;
  isCollapsed: boolean;
  highlightIndex: HighlightIndex;
}

const Entry = memo(function Entry({
  entry,
  playback,
  visibility,
  status = 'waiting',
  isCollapsed,
  highlightIndex,
}: EntryProps) {
  const t = useTranslator(stepperStrings);
  function renderContent() {
    if (entry.kind === 'event')
      return <Event event={entry.event} playback={playback} highlightIndex={highlightIndex} />;
    if (entry.kind === 'note') return <InlineCodeText text={playback.getStepNote(entry.from) ?? ''} />;
    const { record } = entry;
    if (entry.kind === 'call') return <Finished {...{ record, playback, isCollapsed, highlightIndex }} />;
    return (
      <CallCard call={record.call} author={t('tool')} status={t(PENDING_STATUS_KEYS[status])}>
        <CallArguments call={record.call} highlightIndex={highlightIndex} />
      </CallCard>
    );
  }

  return (
    <li className={entry.kind} {...getVisibilityAttributes(0, entry.from, entry.to)} data-when={visibility}>
      {renderContent()}
    </li>
  );
});

function getEntryVisibility(
  entry: TranscriptEntry,
  { stepIndex, eventCount, isBetweenSteps }: PlayerPosition,
) {
  if (!isBetweenSteps) return getStepVisibility(stepIndex, entry.from, entry.to);
  if (entry.fromEvent >= eventCount) return 'future';
  if (entry.toEvent !== undefined) return entry.toEvent < eventCount ? 'gone' : 'now';
  return entry.from > stepIndex ? 'now' : 'past';
}

type ModelStart = Extract<TraceEvent, { type: 'assistant_start' }>;

/** The part of a response that the model has written by the playhead's time: its text, and then its tool calls. */
function StreamingResponse({
  event,
  player,
  playback,
  highlightIndex,
  panel,
}: { event: ModelStart; player: PlayerActor } & Pick<ViewProps, 'playback' | 'highlightIndex' | 'panel'>) {
  const timeMs = useVirtualTime(player);
  const endMs = playback.trace.turns[event.turn - 1]?.responded?.timeMs ?? Infinity;
  const { text = '', calls = [] } = event.pendingResponse ?? {};
  const length = Math.round(
    ((text.length + CALL_LENGTH * calls.length) * (timeMs - event.timeMs)) / (endMs - event.timeMs || 1),
  );
  useLayoutEffect(() => scrollToCurrentStep(panel.current), [panel, length]);
  const pendingResponse = {
    text: text.slice(0, length),
    calls: calls.filter((_, index) => length > text.length + CALL_LENGTH * index),
    stopReason: 'stop' as const,
  };
  return (
    <li data-when="now">
      <EventEntry event={{ ...event, pendingResponse }} {...{ playback, highlightIndex }} />
    </li>
  );
}

/** Renders the whole run, and CSS hides future entries. It stays mounted behind other views, for print. */
export function TranscriptView({
  player,
  isSelected,
  hasSetup,
  highlightIndex,
  panel,
}: Pick<ViewProps, 'player' | 'highlightIndex' | 'panel'> & { isSelected: boolean; hasSetup: boolean }) {
  const t = useTranslator(stepperStrings);
  const position = usePlayerPosition(player);
  const { playback, stepIndex, eventCount, turn, isBetweenSteps } = position;
  const { transcript, liveResponse } = use(TranscriptOverridesContext);
  const [expansion, setExpansion] = useState({ stepIndex, stepCount: 0 });
  const previousStepCount = RECENT_STEP_COUNT + (expansion.stepIndex === stepIndex ? expansion.stepCount : 0);
  const [first, last] = getRenderedStepRange(position, previousStepCount);
  const isRendered = isSelected || isFullyPrerendered(playback);
  const entries = useMemo(
    () => (isRendered ? createTranscriptEntries(playback, first, last) : []),
    [isRendered, playback, first, last],
  );
  if (!isRendered) return null;
  if (transcript) return transcript;

  const isCollapsed = (entry: TranscriptEntry) =>
    entry.kind === 'call' &&
    entry.from < stepIndex + Number(isBetweenSteps) &&
    entry.record.turn < turn &&
    !entry.record.result?.cause;

  return (
    <div className="transcript">
      {first > 0 && (
        <button
          onClick={() => setExpansion({ stepIndex, stepCount: previousStepCount + EXPANSION_STEP_COUNT })}
        >
          {t('earlier')}
        </button>
      )}
      <ol>
        {entries.map((entry) => {
          const visibility = getEntryVisibility(entry, position);
          if (liveResponse && entry.kind === 'event' && entry.to === Infinity)
            return visibility === 'now' && liveResponse;
          if (isTransient(entry) && visibility !== 'now') return null;
          if (isTransient(entry) && entry.kind === 'event' && entry.event.type === 'assistant_start')
            return (
              <StreamingResponse
                key={entry.key}
                event={entry.event}
                {...{ player, playback, highlightIndex, panel }}
              />
            );
          // A prerendered entry has the status with which it first appears.
          const statusEventCount =
            visibility === 'now' ? eventCount : playback.getStep(entry.from).eventCount;
          const status = entry.kind === 'pending' ? getCallStatus(entry.record, statusEventCount) : undefined;
          return (
            <Entry
              key={entry.key}
              isCollapsed={isCollapsed(entry)}
              {...{ entry, playback, visibility, status, highlightIndex }}
            />
          );
        })}
        {first === 0 && hasSetup && (
          <li className="setup" {...getVisibilityAttributes(stepIndex + Number(isBetweenSteps), 0)}>
            <RunSetup source={playback.source} />
          </li>
        )}
      </ol>
    </div>
  );
}
