import { memo, useMemo } from 'react';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import type { Playback } from '#machines/playback/playback.ts';
import { countTokens, serializeMessage } from '#machines/trace/token-counter.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { getMessageLabel } from '../labels.ts';
import { usePlayerPosition, type PlayerActor } from '../use-player.ts';
import { getRenderedStepRange, isFullyPrerendered } from '../visibility.ts';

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

const Block = memo(function Block({
  role,
  label,
  tokens,
  tokenText,
  isCompact,
}: {
  role: string;
  label: string;
  tokens: number;
  tokenText?: string;
  isCompact: boolean;
}) {
  return (
    <li className={`role-${role}`} style={{ '--tokens': tokens }} data-compact={isCompact || undefined}>
      <span>{label}</span> <small data-part="tokens">{tokenText}</small>
    </li>
  );
});

/** The harness's message list. With `hasTokens`, each block's length is proportional to its tokens. */
export function MessageList({ player, hasTokens }: { player: PlayerActor; hasTokens: boolean }) {
  const t = useTranslator(stepperStrings);
  const position = usePlayerPosition(player);
  const { playback, eventCount } = position;
  // The scale includes later messages if the whole run is known, so that it does not change at each step.
  const [, lastScaledIndex] = getRenderedStepRange(position, 0);
  const blocks = useMemo(
    () =>
      createBlocks(
        playback,
        playback.getStep(lastScaledIndex).eventCount,
        isFullyPrerendered(playback) ? Infinity : MAX_BLOCK_COUNT,
      ).map((block) => ({ ...block, tokens: hasTokens ? countTokens(block.text) : 1 })),
    [playback, lastScaledIndex, hasTokens],
  );
  const futureTokens = blocks.reduce(
    (sum, block) => sum + (block.eventIndex < eventCount ? 0 : block.tokens),
    0,
  );
  const shownBlocks = blocks.filter(
    ({ eventIndex, removedAtIndex = Infinity }) => eventIndex < eventCount && removedAtIndex >= eventCount,
  );
  const title = t(hasTokens ? 'messageList' : 'messageListTitle');
  return (
    <div className="messages" data-part="messages">
      <small>{title}</small>
      <ol
        className="message-list"
        aria-label={title}
        style={{
          '--max-tokens': Math.max(1, ...blocks.map(({ tokens }) => tokens)),
          '--future-tokens': futureTokens,
        }}
      >
        {shownBlocks.map(({ message, eventIndex, tokens }, index) => (
          <Block
            key={eventIndex}
            role={message?.role ?? 'summary'}
            label={message ? getMessageLabel(message, t) : t('summary')}
            tokens={tokens}
            tokenText={hasTokens ? t.formatNumber(tokens) : undefined}
            isCompact={index < shownBlocks.length - LABELED_BLOCK_COUNT}
          />
        ))}
      </ol>
    </div>
  );
}
