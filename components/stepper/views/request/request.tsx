import { useSelector } from '@xstate/react';
import { useLayoutEffect, useMemo, useState } from 'react';
import { requestStrings } from '#lib/i18n/request.ts';
import type { Playback } from '#machines/playback/playback.ts';
import { REQUEST_FORMATS } from '#machines/player/machine.ts';
import type { Serializer } from '#machines/provider/types.ts';
import { buildConversation, getCallIds } from '#machines/request/conversation.ts';
import { formatJsonLines } from '#machines/request/json-lines.ts';
import { getModelCallStatus, listRequestTurns, type ModelCallStatus } from '#machines/request/model-calls.ts';
import { buildPreamble } from '#machines/request/preamble.ts';
import { formatCallId, serializeModelResponse } from '#machines/request/serialization.ts';
import type { ModelResponse } from '#machines/types/events.ts';
import { useTranslator } from '../../../providers/course-provider.tsx';
import { RadioGroup } from '../../../ui/radio-group.tsx';
import { scrollToCurrentStep } from '../../visibility.ts';
import type { ViewProps } from '../view-props.ts';
import { CallLinksContext, Lines, type LinkEnd } from './json.tsx';
import { ExchangeView } from './exchange.tsx';
import { RequestBody } from './request-body.tsx';
import { useSerializer } from './use-serializer.ts';
import './request.css';

/** The model call and link that the learner chose. It applies only to the step at which it was made. */
interface Selection {
  playback: Playback;
  stepIndex: number;
  callIndex: number;
  target?: LinkEnd;
}

function ResponseBody({
  serializer,
  status,
  response,
}: {
  serializer: Serializer;
  status: ModelCallStatus;
  response?: ModelResponse;
}) {
  const t = useTranslator(requestStrings);
  if (status !== 'responded' || !response) return <p>{t(status === 'upcoming' ? status : 'pending')}</p>;
  if (response.stopReason === 'aborted') return <p>{t('aborted')}</p>;
  if (response.stopReason === 'error')
    return (
      <p>
        {t('error')} {response.error && <samp>{response.error}</samp>}
      </p>
    );
  return <Lines lines={formatJsonLines(serializeModelResponse(serializer, response))} />;
}

function DerivedRequestView({ playback, stepIndex, eventCount, turn: turnNumber, player, panel }: ViewProps) {
  const t = useTranslator(requestStrings);
  const formatName = useSelector(player, ({ context }) => context.requestFormat ?? 'anthropic');
  const [selection, setSelection] = useState<Selection>();
  if (selection && (selection.playback !== playback || selection.stepIndex !== stepIndex))
    setSelection(undefined);

  const { trace } = playback;
  const serializer = useSerializer(formatName);
  const turns = listRequestTurns(playback, turnNumber);
  const callIndex = selection?.callIndex ?? turns.length - 1;
  const [previousTurn, turn, nextTurn] = [turns[callIndex - 1], turns[callIndex], turns[callIndex + 1]];
  const messages = useMemo(
    () => (turn ? buildConversation(trace, turn, previousTurn) : []),
    [trace, turn, previousTurn],
  );
  const nextMessages = useMemo(
    () => (nextTurn ? buildConversation(trace, nextTurn, turn) : []),
    [trace, nextTurn, turn],
  );

  useLayoutEffect(() => {
    const linkTarget = selection?.target && panel.current?.querySelector<HTMLElement>('[data-target]');
    if (linkTarget) return linkTarget.focus();
    panel.current?.scrollTo(0, 0);
    scrollToCurrentStep(panel.current);
  }, [panel, selection, turn]);

  if (!turn) return <p className="request-empty">{t('noRequest')}</p>;

  const status = getModelCallStatus(turn, eventCount);
  // An interactive run has a step for the request, so its later steps add only the response.
  const isResponseCurrent = !selection && status === 'responded' && playback.source.isInteractive;
  const selectCall = (index: number, target?: LinkEnd) => {
    if (turns[index]) setSelection({ playback, stepIndex, callIndex: index, target });
  };
  const isInResponse = (callId: string) => turn.calls.some(({ call }) => call.id === callId);
  const linkableCallIds = [...messages, ...nextMessages]
    .filter(({ role }) => role === 'assistant')
    .flatMap(getCallIds);
  const links = {
    target: selection?.target,
    resolveCallId: (apiId: string) =>
      linkableCallIds.findLast((callId) => formatCallId(serializer, callId) === apiId),
    followLink: (target: LinkEnd) => selectCall(callIndex + (isInResponse(target.callId) ? 1 : 0), target),
  };

  return (
    <div className="request-view">
      <div className="request-bar">
        <button
          className="plain"
          aria-label={t('previousCall')}
          aria-disabled={!previousTurn}
          onClick={() => selectCall(callIndex - 1)}
        >
          ‹
        </button>
        <b aria-live={selection ? 'polite' : undefined}>{t('modelCall', { n: turn.number })}</b>
        <button
          className="plain"
          aria-label={t('nextCall')}
          aria-disabled={!nextTurn}
          onClick={() => selectCall(callIndex + 1)}
        >
          ›
        </button>
        <RadioGroup
          label={t('format')}
          options={REQUEST_FORMATS.map((name) => [name, t(name === 'openai' ? 'openAi' : name)])}
          value={formatName}
          onChange={(requestFormat) => player.send({ type: 'setRequestFormat', requestFormat })}
        />
      </div>
      <CallLinksContext key={`${turn.number}:${serializer.path}`} value={links}>
        <div role="group" aria-label={t('request')}>
          <p className="request-heading">
            <b>{t('request')}</b> {`POST ${serializer.path}`}
          </p>
          <RequestBody
            {...{ serializer, messages }}
            preamble={buildPreamble(playback)}
            linkedCallId={selection?.target?.callId}
            isCurrent={!isResponseCurrent}
          />
        </div>
        <div role="group" aria-label={t('response')} className="request-response json-row">
          {isResponseCurrent && <span className="scroll-anchor" data-when="now" />}
          <p className="request-heading">
            <b>{t('response')}</b>
          </p>
          <ResponseBody {...{ serializer, status }} response={turn.response} />
          <span className="scroll-end" data-when="now" />
        </div>
      </CallLinksContext>
      <p className="request-footer">{t(playback.source.run.origin === 'live' ? 'liveFooter' : 'footer')}</p>
    </div>
  );
}

export function RequestView(props: ViewProps) {
  const { playback, turn: turnNumber } = props;
  const { exchanges } = playback.source;
  if (!exchanges) return <DerivedRequestView {...props} />;
  return <ExchangeView exchange={exchanges.findLast(({ turn }) => turn <= turnNumber)} />;
}
