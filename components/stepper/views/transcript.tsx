import { memo, use, useMemo, useState } from 'react';
import type { HighlightIndex } from '#lib/code-lines.ts';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import type { Playback } from '#machines/playback/playback.ts';
import { getCompletionRank } from '#machines/trace/calls.ts';
import { occurredBefore, type CallRecord } from '#machines/trace/trace.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { InlineCodeText } from '../../ui/inline-code-text.tsx';
import { usePlayerPosition, type PlayerActor } from '../use-player.ts';
import {
  clampStepIndex,
  getRenderedStepRange,
  getVisibilityAttributes,
  isFullyPrerendered,
} from '../visibility.ts';
import { CallCard, FinishedCall, CallArguments, formatTimeSpan } from './call.tsx';
import { createTranscriptEntries, type TranscriptEntry } from './entries.ts';
import { EventEntry } from './event.tsx';
import { RunSetup } from './setup.tsx';
import { TranscriptOverridesContext } from './transcript-overrides.ts';

/** For a run that is not fully prerendered, the number of steps rendered before the current one. */
const RECENT_STEP_COUNT = 4;
const EXPANSION_STEP_COUNT = 20;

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

interface EntryProps {
  entry: TranscriptEntry;
  playback: Playback;
  stepIndex: number;
  isCollapsed: boolean;
  highlightIndex: HighlightIndex;
}

const Entry = memo(function Entry({ entry, playback, stepIndex, isCollapsed, highlightIndex }: EntryProps) {
  const t = useTranslator(stepperStrings);
  function renderContent() {
    if (entry.kind === 'event')
      return <Event event={entry.event} playback={playback} highlightIndex={highlightIndex} />;
    if (entry.kind === 'note') return <InlineCodeText text={playback.getStepNote(entry.from) ?? ''} />;
    if (entry.kind === 'call') {
      const { record } = entry;
      return <Finished {...{ record, playback, isCollapsed, highlightIndex }} />;
    }
    const { call, gateAsked, executed, ended } = entry.record;
    const { eventCount, kind, calls } = playback.getStep(Math.max(stepIndex, entry.from));
    const isHeld = kind === 'gate' && calls[0] === entry.record && occurredBefore(gateAsked, eventCount);
    const status = occurredBefore(ended, eventCount)
      ? 'finished'
      : occurredBefore(executed, eventCount)
        ? 'running'
        : isHeld
          ? 'atTheGate'
          : 'notStarted';
    return (
      <CallCard call={call} author={t('tool')} status={t(status)}>
        <CallArguments call={call} highlightIndex={highlightIndex} />
      </CallCard>
    );
  }

  return (
    <li className={entry.kind} {...getVisibilityAttributes(stepIndex, entry.from, entry.to)}>
      {renderContent()}
    </li>
  );
});

/** Renders the whole run, and CSS hides future entries. It stays mounted behind other views, for print. */
export function TranscriptView({
  player,
  isSelected,
  highlightIndex,
}: {
  player: PlayerActor;
  isSelected: boolean;
  highlightIndex: HighlightIndex;
}) {
  const t = useTranslator(stepperStrings);
  const position = usePlayerPosition(player);
  const { playback, stepIndex } = position;
  const { transcript } = use(TranscriptOverridesContext);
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

  const { turn } = playback.getStep(stepIndex);
  const isCollapsed = (entry: TranscriptEntry) =>
    entry.kind === 'call' &&
    entry.from < stepIndex &&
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
        {entries.map((entry) => (
          <Entry
            key={entry.key}
            stepIndex={clampStepIndex(stepIndex, entry.from, entry.to)}
            isCollapsed={isCollapsed(entry)}
            {...{ entry, playback, highlightIndex }}
          />
        ))}
        {first === 0 && (
          <li className="setup" {...getVisibilityAttributes(stepIndex, 0)}>
            <RunSetup source={playback.source} />
          </li>
        )}
      </ol>
    </div>
  );
}
