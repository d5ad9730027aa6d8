import { memo, useMemo } from 'react';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import type { Playback } from '#machines/playback/playback.ts';
import { StepTimeline } from '#machines/playback/step-timeline.ts';
import { countTokens, serializeMessage } from '#machines/trace/token-counter.ts';
import type { Message } from '#machines/trace/trace.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { getMessageLabel } from '../labels.ts';
import { clampStepIndex, getVisibilityAttributes } from '../visibility.ts';

/** For a run that is not fully prerendered, only this many of the latest messages are drawn. */
const MAX_BLOCK_COUNT = 40;
/** In the wide layout, this many of the latest messages have a label. */
const LABELED_BLOCK_COUNT = 6;

/** Returns the messages among the first `eventCount` events, and the summaries that replace some, in list order. */
function createBlocks({ trace }: Playback, eventCount: number, maxBlockCount: number) {
  const messageCount = trace.messages.findLastIndex(({ eventIndex }) => eventIndex < eventCount) + 1;
  const firstIndex = Math.max(0, messageCount - maxBlockCount);
  const compactions = trace.compactions.filter(({ eventIndex }) => eventIndex < eventCount);
  return trace.messages.slice(firstIndex, messageCount).flatMap((message, offset) => {
    const messageIndex = firstIndex + offset;
    const summaries = compactions.flatMap(({ firstKeptIndex, eventIndex, summary }, index) =>
      firstKeptIndex === messageIndex
        ? {
            message: undefined,
            eventIndex,
            text: summary,
            removedAtIndex: compactions[index + 1]?.eventIndex,
          }
        : [],
    );
    const removedAtIndex = compactions.find(
      ({ firstKeptIndex }) => firstKeptIndex > messageIndex,
    )?.eventIndex;
    return [
      ...summaries,
      { message, eventIndex: message.eventIndex, text: serializeMessage(message), removedAtIndex },
    ];
  });
}

interface MessageBlock {
  /** `undefined` for a compaction's summary. */
  message?: Message;
  eventIndex: number;
  tokens: number;
  firstStepIndex: number;
  removedStepIndex?: number;
  startMs: number;
}

const Block = memo(function Block({
  block,
  stepIndex,
  isCompact,
}: {
  block: MessageBlock;
  stepIndex: number;
  isCompact: boolean;
}) {
  const t = useTranslator(stepperStrings);
  const { message, tokens, firstStepIndex, removedStepIndex, startMs } = block;
  return (
    <li
      className={`role-${message?.role ?? 'summary'}`}
      style={{ '--tokens': tokens, '--start': startMs }}
      data-compact={isCompact || undefined}
      {...getVisibilityAttributes(stepIndex, firstStepIndex, removedStepIndex)}
    >
      <span>{message ? getMessageLabel(message, t) : t('summary')}</span>{' '}
      <small>{t.formatNumber(tokens)}</small>
    </li>
  );
});

interface MessageListProps {
  playback: Playback;
  stepIndex: number;
  /** The last step whose messages set the scale. Later than `stepIndex` if the run is fully prerendered. */
  lastScaledIndex: number;
  isFullyPrerendered: boolean;
}

/** The harness's message list. Each block's length is proportional to its tokens. */
export function MessageList({ playback, stepIndex, lastScaledIndex, isFullyPrerendered }: MessageListProps) {
  const t = useTranslator(stepperStrings);
  const blocks = useMemo((): MessageBlock[] => {
    const { eventCount } = playback.getStep(lastScaledIndex);
    return createBlocks(playback, eventCount, isFullyPrerendered ? Infinity : MAX_BLOCK_COUNT).map(
      (block) => {
        const firstStepIndex = playback.getEventStepIndex(block.eventIndex);
        return {
          ...block,
          tokens: countTokens(block.text),
          firstStepIndex,
          removedStepIndex: block.removedAtIndex && playback.getEventStepIndex(block.removedAtIndex),
          startMs: new StepTimeline(playback, firstStepIndex).getOffsetMs(block.eventIndex),
        };
      },
    );
  }, [playback, lastScaledIndex, isFullyPrerendered]);
  const isAppended = ({ firstStepIndex }: { firstStepIndex: number }) => firstStepIndex <= stepIndex;
  const futureTokens = blocks.reduce((sum, block) => sum + (isAppended(block) ? 0 : block.tokens), 0);
  const appendedBlocks = blocks.filter(isAppended);
  const compactBlocks = new Set(
    appendedBlocks
      .filter(({ removedStepIndex = Infinity }) => stepIndex < removedStepIndex)
      .slice(0, -LABELED_BLOCK_COUNT),
  );
  const maxTokens = Math.max(1, ...blocks.map(({ tokens }) => tokens));

  return (
    <ol
      className="message-list"
      aria-label={t('messageList')}
      style={{ '--max-tokens': maxTokens, '--future-tokens': futureTokens }}
    >
      {appendedBlocks.map((block) => (
        <Block
          key={block.eventIndex}
          block={block}
          stepIndex={clampStepIndex(stepIndex, block.firstStepIndex, block.removedStepIndex)}
          isCompact={compactBlocks.has(block)}
        />
      ))}
    </ol>
  );
}
