import { useSelector } from '@xstate/react';
import { deferredStepperStrings, type DeferredStepperTranslator } from '#lib/i18n/stepper-deferred.ts';
import type { Control } from '#lib/widget-data.ts';
import { createDiagramScene, listUsedWires } from '#machines/playback/diagram-scene.ts';
import type { Playback } from '#machines/playback/playback.ts';
import { buildModelContext } from '#machines/trace/token-counter.ts';
import { getQueuedMessages, occurredBefore, type TurnRecord } from '#machines/trace/trace.ts';
import type { ModelResponse } from '#machines/types/events.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { truncateText } from '../labels.ts';
import { usePlayerPosition, useVirtualTime, type PlayerActor } from '../use-player.ts';
import type { createListing } from './listing.ts';
import { SceneLabels } from './scene-labels.tsx';
import { ToolLanes } from './tool-lanes.tsx';
import './scene.css';

function describeRequest(turn: TurnRecord, { trace, source }: Playback, t: DeferredStepperTranslator) {
  if (!turn.pendingResponse) return t('requestNotSent');
  const exchange = source.exchanges?.find((candidate) => candidate.turn === turn.number);
  if (exchange) return t('messageCount', { n: exchange.messageCount });
  const { messages, summary } = buildModelContext(trace, turn);
  return t('messageCount', { n: messages.length + (summary === undefined ? 0 : 1) });
}

function describeResponse({ stopReason, calls }: ModelResponse, t: DeferredStepperTranslator): string {
  if (stopReason === 'aborted') return t('aborted');
  if (stopReason === 'error') return t('laneFailed');
  return calls.length > 0 ? t('calls', { n: calls.length }) : t('noToolCall');
}

function Clock({ player }: { player: PlayerActor }) {
  const t = useTranslator(deferredStepperStrings);
  return (
    <small className="clock" role="timer" data-part="clock">
      {t('seconds', { s: t.formatSeconds(useVirtualTime(player)) })}
    </small>
  );
}

interface SceneProps {
  player: PlayerActor;
  listing: ReturnType<typeof createListing>;
  hiddenControls: readonly Control[];
  hasQueues: boolean;
}

/** The parts of the diagram that depend on the playhead. The style sheet places each over the static frame. */
export function Scene({ player, listing, hiddenControls, hasQueues }: SceneProps) {
  const t = useTranslator(deferredStepperStrings);
  const { playback, eventCount, turn } = usePlayerPosition(player);
  const previousEventCount = useSelector(player, ({ context }) => context.previousEventCount ?? Infinity);
  const { line, requestTurn, batch } = createDiagramScene(playback, eventCount, turn);
  const hasResponse = occurredBefore(requestTurn?.responded, eventCount);
  const row = listing.findIndex((candidate) => candidate.line === line);
  const hasTokens =
    requestTurn?.pendingResponse && !playback.source.exchanges && !hiddenControls.includes('tokens');
  const queuedMessages = hasQueues ? getQueuedMessages(playback.trace, eventCount) : [];
  return (
    <>
      {playback.hasTimes && requestTurn && !hiddenControls.includes('clock') && <Clock player={player} />}
      <SceneLabels
        request={
          requestTurn && (
            <>
              <b>{t('requestNumber', { n: requestTurn.number })}</b>{' '}
              {describeRequest(requestTurn, playback, t)}
              {hasTokens && (
                <small data-part="tokens">
                  ,{' '}
                  {t('recorded', {
                    n: `${requestTurn.pendingResponse?.usage ? '' : '≈'}${t.formatNumber(playback.tokenCounter.getInputTokens(requestTurn))}`,
                  })}
                </small>
              )}
            </>
          )
        }
        modelActivity={!hasResponse && requestTurn?.pendingResponse && t('generating')}
        response={
          hasResponse &&
          requestTurn?.response && (
            <>
              <b>{t('responseNumber', { n: requestTurn.number })}</b>{' '}
              {describeResponse(requestTurn.response, t)}
            </>
          )
        }
        activeLine={hiddenControls.includes('code') ? undefined : { row, code: listing[row]?.code }}
        harnessActivity={line && t(`${line}Activity`)}
      />
      {(['steer', 'followUp'] as const).map((queue) => {
        const queued = queuedMessages.filter(
          ({ message }) => (message.via === 'followUp') === (queue === 'followUp'),
        );
        return (
          queued.length > 0 && (
            <p key={queue} className={`queued ${queue}`}>
              {queued.map(({ message }) => (
                <span key={message.id}>{truncateText(message.text, 40)}</span>
              ))}
            </p>
          )
        );
      })}
      {batch.length > 0 && <ToolLanes {...{ player, batch, eventCount }} />}
      {listUsedWires(playback, previousEventCount, eventCount).map((wire, index) => (
        <i
          key={`${wire}${eventCount}`}
          className={`packet ${wire}`}
          style={{ animationDelay: `${150 * index}ms` }}
        />
      ))}
    </>
  );
}
