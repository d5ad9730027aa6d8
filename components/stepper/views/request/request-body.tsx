import { Fragment, useState } from 'react';
import { requestStrings } from '#lib/i18n/request.ts';
import type { Serializer } from '#machines/provider/types.ts';
import { getCallIds, type RequestMessage } from '#machines/request/conversation.ts';
import { formatJsonLines, listMembers } from '#machines/request/json-lines.ts';
import type { Preamble } from '#machines/request/preamble.ts';
import { PLACEHOLDER_MODEL, serializeRequestMessage } from '#machines/request/serialization.ts';
import { useTranslator } from '../../../providers/course-provider.tsx';
import { truncateText } from '../../labels.ts';
import { Comment, Fold, Line, Lines } from './json.tsx';

const MESSAGE_DEPTH = 2;
/** The number of earlier messages that each click reveals. */
const PAGE_SIZE = 20;

function getMessagePreview(json: object, message?: RequestMessage): string {
  const { role, type, name = '' } = Object(json);
  if (!role) return `{"type": "${type}", … ${truncateText(name)}}`;
  const calls = message?.role === 'assistant' ? message.calls : [];
  const toolNames = truncateText(calls.map(({ tool }) => tool).join(', '));
  return `{"role": "${role}", … ${toolNames}}`;
}

interface MessageProps {
  message: RequestMessage;
  serializer: Serializer;
  isLast: boolean;
  isLinked: boolean;
}

/** An assistant message starts folded even when new, because it repeats the previous response. */
function MessageJson({ message, serializer, isLast, isLinked }: MessageProps) {
  const t = useTranslator(requestStrings);
  const startsOpen = isLinked || (message.isNew && message.role !== 'assistant');
  return (
    <div className="json-message" data-new={message.isNew || undefined}>
      {message.isNew && <span className="new-label">{t('new')}</span>}
      {message.role === 'user' && message.origin && (
        <Comment depth={MESSAGE_DEPTH}>{t(message.origin)}</Comment>
      )}
      {serializeRequestMessage(serializer, message).map((json, index, { length }) => {
        const suffix = isLast && index === length - 1 ? '' : ',';
        return (
          <Fold
            key={`${index}:${isLinked}`}
            lines={formatJsonLines(json, MESSAGE_DEPTH, '', suffix)}
            preview={getMessagePreview(json, message) + suffix}
            startsOpen={startsOpen}
          />
        );
      })}
    </div>
  );
}

interface RequestBodyProps {
  serializer: Serializer;
  preamble: Preamble;
  messages: RequestMessage[];
  linkedCallId?: string;
  /** Whether the panel should scroll to the first new message. */
  isCurrent: boolean;
}

export function RequestBody({ serializer, preamble, messages, linkedCallId, isCurrent }: RequestBodyProps) {
  const t = useTranslator(requestStrings);
  const [revealedCount, setRevealedCount] = useState(0);
  const { fields, items: systemMessages } = serializer.serializePreamble({
    ...preamble,
    model: PLACEHOLDER_MODEL,
  });
  const firstNewIndex = messages.findIndex(({ isNew }) => isNew);
  const oldCount = messages.findLastIndex(({ isNew }) => !isNew) + 1;
  const hiddenEnd = Math.max(0, oldCount - revealedCount);
  const isLinked = (message: RequestMessage) =>
    linkedCallId !== undefined && getCallIds(message).includes(linkedCallId);
  const standInComment = (depth: number) =>
    preamble.source === 'standIn' && <Comment depth={depth}>{t('standIn')}</Comment>;

  /** Consecutive hidden messages form one row, which counts them as the API does. */
  const rows: { index: number; message: RequestMessage; hiddenCount: number }[] = [];
  for (const [index, message] of messages.entries()) {
    const isHidden = index < hiddenEnd && !message.isNew && !isLinked(message);
    const hiddenCount = isHidden ? serializeRequestMessage(serializer, message).length : 0;
    const lastRow = rows.at(-1);
    if (isHidden && lastRow?.hiddenCount) lastRow.hiddenCount += hiddenCount;
    else rows.push({ index, message, hiddenCount });
  }

  return (
    <>
      <Line depth={0} text="{" />
      {preamble.source === 'unknown' && <Comment depth={1}>{t('unknownPreamble')}</Comment>}
      {listMembers(fields).map(([key, value]) => {
        const lines = formatJsonLines(value, 1, `"${key}": `, ',');
        const toolNames = preamble.tools.map(({ name }) => name).join(', ');
        return (
          <Fragment key={key}>
            {value === preamble.systemPrompt && standInComment(1)}
            {key === 'tools' ? (
              <Fold lines={lines} preview={`"tools": [… ${toolNames}],`} />
            ) : (
              <Lines lines={lines} />
            )}
          </Fragment>
        );
      })}
      <Line depth={1} text={`"${serializer.messagesKey}": [`} />
      {systemMessages.map((json, index) => (
        <Fragment key={index}>
          {standInComment(MESSAGE_DEPTH)}
          <Fold
            lines={formatJsonLines(json, MESSAGE_DEPTH, '', ',')}
            preview={`${getMessagePreview(json)},`}
          />
        </Fragment>
      ))}
      {rows.map(({ index, message, hiddenCount }) => (
        <div key={index} className="json-row">
          {isCurrent && index === firstNewIndex && <span className="scroll-anchor" data-when="now" />}
          {hiddenCount > 0 ? (
            <Comment depth={MESSAGE_DEPTH}>
              <button
                className="plain"
                onClick={({ currentTarget }) => {
                  // The button is removed once no message is hidden.
                  if (hiddenEnd <= index + PAGE_SIZE)
                    currentTarget.closest<HTMLElement>('.panel')?.focus({ preventScroll: true });
                  setRevealedCount(revealedCount + PAGE_SIZE);
                }}
              >
                {t('earlierMessages', { n: hiddenCount })}
              </button>
            </Comment>
          ) : (
            <MessageJson
              {...{ message, serializer }}
              isLast={index === messages.length - 1}
              isLinked={isLinked(message)}
            />
          )}
        </div>
      ))}
      <Line depth={1} text="]" />
      <Line depth={0} text="}" />
    </>
  );
}
