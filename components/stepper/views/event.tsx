import { use } from 'react';
import type { HighlightIndex } from '#lib/code-lines.ts';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import type { Playback } from '#machines/playback/playback.ts';
import type { ModelResponse, TraceEvent, UserMessage } from '#machines/types/events.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { LazyDetails } from '../../ui/lazy-details.tsx';
import { InlineCodeText } from '../../ui/inline-code-text.tsx';
import { describeStop, truncateText, getMessageKindLabel } from '../labels.ts';
import { CallCard, CallArguments, CallName } from './call.tsx';
import { Output, ImageList } from './output.tsx';
import { TranscriptOverridesContext } from './transcript-overrides.ts';

const MAX_VISIBLE_CHARACTERS = 1500;
const MAX_ERROR_LENGTH = 300;

/** A message's text, collapsed after `MAX_VISIBLE_CHARACTERS`. */
function MessageText({ text }: { text: string }) {
  return (
    <>
      {text && (
        <p className="message-text">
          <InlineCodeText text={text.slice(0, MAX_VISIBLE_CHARACTERS)} />
        </p>
      )}
      {text.length > MAX_VISIBLE_CHARACTERS && (
        <Output text={text.slice(MAX_VISIBLE_CHARACTERS)} visibleLineCount={0} />
      )}
    </>
  );
}

function UserEntry({ message, playback: { trace, source } }: { message: UserMessage; playback: Playback }) {
  const t = useTranslator(stepperStrings);
  const { sent, delivered } = trace.deliveries.get(message.id) ?? {};
  const deliveryLabel =
    message.via !== 'prompt' &&
    sent &&
    delivered &&
    t('journey', { sent: sent.turn, landed: delivered.turn });
  return (
    <div className="message you">
      <p className="message-author">
        <b>
          {source.isLearnerControlled && message.via === 'prompt'
            ? t('user')
            : getMessageKindLabel(message, t)}
        </b>{' '}
        {[deliveryLabel, message.inferred && t('inferred')].filter(Boolean).join(', ')}
      </p>
      <MessageText text={message.text} />
      <ImageList images={message.images} />
    </div>
  );
}

function ModelEntry({
  turn,
  response,
  isDraft,
  isLogged,
  highlightIndex,
}: {
  turn: number;
  response: ModelResponse;
  isDraft?: boolean;
  isLogged?: boolean;
  highlightIndex: HighlightIndex;
}) {
  const t = useTranslator(stepperStrings);
  const { text, thinking, calls, stopReason, error = '', isFallback, unansweredMessageIds } = response;
  const { renderModelText } = use(TranscriptOverridesContext);
  const remarks = [
    Boolean(unansweredMessageIds?.length) && t('unanswered'),
    isFallback && t('stock'),
    stopReason === 'aborted' && t(isLogged ? 'atAbortedResponse' : 'dropped'),
    stopReason === 'error' && t('errored', { error: truncateText(error, MAX_ERROR_LENGTH) }),
    stopReason === 'length' && t('cutOff'),
  ];
  return (
    <div className={isDraft ? 'message role-assistant draft' : 'message role-assistant'}>
      <p className="message-author">
        <b>{t('model')}</b> {t('turn', { n: turn })}
        {isDraft && `, ${t('drafting')}…`}
      </p>
      {thinking && (
        <LazyDetails summary={t('thinking')}>
          {() => renderModelText?.(thinking) ?? <p className="message-text">{thinking}</p>}
        </LazyDetails>
      )}
      {remarks.map(
        (remark, index) =>
          remark && (
            <p key={index} className="annotation">
              {remark}
            </p>
          ),
      )}
      {error.length > MAX_ERROR_LENGTH && <Output text={error} visibleLineCount={0} />}
      {renderModelText?.(text) ?? <MessageText text={text} />}
      {!isDraft && calls.length > 0 && (
        <p className="requested-calls">
          {t('asksFor')}{' '}
          {calls.map((call) => (
            <CallName key={call.id} call={call} maxLength={48} />
          ))}
        </p>
      )}
      {isDraft &&
        calls.map((call) => (
          <CallCard key={call.id} call={call} status={t('drafting')}>
            <CallArguments call={call} highlightIndex={highlightIndex} />
          </CallCard>
        ))}
    </div>
  );
}

export function EventEntry({
  event,
  playback,
  highlightIndex,
}: {
  event: TraceEvent;
  playback: Playback;
  highlightIndex: HighlightIndex;
}) {
  const t = useTranslator(stepperStrings);
  const renderNotice = (label?: string, text = '') => (
    <div className="aside">
      <p className="message-author">{label}</p>
      <Output text={text} visibleLineCount={3} isProse />
    </div>
  );
  switch (event.type) {
    case 'user_message':
      return <UserEntry message={event.message} playback={playback} />;
    case 'assistant_start':
      return (
        event.pendingResponse && (
          <ModelEntry
            turn={event.turn}
            response={event.pendingResponse}
            highlightIndex={highlightIndex}
            isDraft
          />
        )
      );
    case 'assistant_end':
      return (
        <ModelEntry
          turn={event.turn}
          response={event.response}
          isLogged={Boolean(playback.source.getLoggedEvents)}
          highlightIndex={highlightIndex}
        />
      );
    case 'user_action':
      if (event.message) return renderNotice(t('sentHere', { kind: getMessageKindLabel(event.message, t) }));
      return renderNotice(t(event.action === 'dequeue' ? 'tookBack' : 'escaped'));
    case 'compaction':
      return renderNotice(t('compacted'), event.summary);
    case 'custom_entry':
      return renderNotice(event.label, event.text);
    case 'agent_end':
      // The end of a log is not an event of the run, and the step's note already reports it.
      if (event.stoppedBy === 'logEnd') return null;
      return renderNotice(
        event.stoppedBy ? describeStop(event.stoppedBy, t) : playback.source.agent.describeEvent?.(event),
      );
  }
}
