import { Fragment, memo } from 'react';
import { deferredStepperStrings, type DeferredStepperTranslator } from '#lib/i18n/stepper-deferred.ts';
import { createDiagramScene } from '#machines/playback/diagram-scene.ts';
import type { Playback } from '#machines/playback/playback.ts';
import { StepTimeline } from '#machines/playback/step-timeline.ts';
import { buildModelContext } from '#machines/trace/token-counter.ts';
import type { TurnRecord } from '#machines/trace/trace.ts';
import type { ModelResponse } from '#machines/types/events.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { truncateText } from '../labels.ts';
import type { createListing } from './listing.ts';
import { getTimingAttributes } from './timing.ts';
import { ToolLanes } from './tool-lanes.tsx';
import './scene.css';
import './animation.css';

function describeRequest(
  turn: TurnRecord,
  { trace, tokenCounter, source }: Playback,
  t: DeferredStepperTranslator,
) {
  if (!turn.pendingResponse) return t('requestNotSent');
  const exchange = source.exchanges?.find((candidate) => candidate.turn === turn.number);
  if (exchange) return t('messageCount', { n: exchange.messageCount });
  const { messages, summary } = buildModelContext(trace, turn);
  const tokens = `${turn.pendingResponse.usage ? '' : '≈'}${t.formatNumber(tokenCounter.getInputTokens(turn))}`;
  return (
    <>
      {t('messageCount', { n: messages.length + (summary === undefined ? 0 : 1) })}
      <small>, {t('recorded', { n: tokens })}</small>
    </>
  );
}

function describeResponse({ stopReason, calls }: ModelResponse, t: DeferredStepperTranslator): string {
  if (stopReason === 'aborted') return t('aborted');
  if (stopReason === 'error') return t('laneFailed');
  return calls.length > 0 ? t('calls', { n: calls.length }) : t('noToolCall');
}

interface SceneProps {
  playback: Playback;
  stepIndex: number;
  listing: ReturnType<typeof createListing>;
}

/** The parts of the diagram that belong to one step. The style sheet places each over the static frame. */
export const Scene = memo(function Scene({ playback, stepIndex, listing }: SceneProps) {
  const t = useTranslator(deferredStepperStrings);
  const scene = createDiagramScene(playback, stepIndex, new StepTimeline(playback, stepIndex));
  return (
    <>
      {playback.hasTimes && stepIndex > 0 && (
        <small className="clock">
          {t('seconds', { s: t.formatSeconds(playback.getStepTimeMs(stepIndex)) })}
        </small>
      )}
      {scene.modelCalls.map(({ turn, request, generation, response }) => (
        <Fragment key={turn.number}>
          {request && (
            <p className="wire-label request" {...getTimingAttributes(request)}>
              <b>{t('requestNumber', { n: turn.number })}</b>{' '}
              <span>{describeRequest(turn, playback, t)}</span>
            </p>
          )}
          {generation && turn.pendingResponse && (
            <p className="model-activity" {...getTimingAttributes(generation)}>
              {t('generating')}
            </p>
          )}
          {response && turn.response && (
            <p className="wire-label response" {...getTimingAttributes(response)}>
              <b>{t('responseNumber', { n: turn.number })}</b>{' '}
              <span>{describeResponse(turn.response, t)}</span>
            </p>
          )}
        </Fragment>
      ))}
      {scene.lines.map(({ line, ...interval }, index) => {
        const row = listing.findIndex((candidate) => candidate.line === line);
        return (
          <mark key={index} className="active-line" {...getTimingAttributes(interval, { '--row': row })}>
            {listing[row]?.code}
          </mark>
        );
      })}
      {(['steer', 'followUp'] as const).map((queue) => {
        const queued = scene.queuedMessages.filter(
          ({ message }) => (message.via === 'followUp') === (queue === 'followUp'),
        );
        return (
          queued.length > 0 && (
            <p key={queue} className={`queued ${queue}`}>
              {queued.map(({ message, ...interval }) => (
                <span key={message.id} {...getTimingAttributes(interval)}>
                  {truncateText(message.text, 40)}
                </span>
              ))}
            </p>
          )
        );
      })}
      {[...new Set(scene.lanes.map(({ record }) => record.turn))].map((turnNumber) => (
        <ToolLanes key={turnNumber} lanes={scene.lanes.filter(({ record }) => record.turn === turnNumber)} />
      ))}
      {scene.packets.slice(0, 16).map(({ wire, startMs }, index) => (
        <i key={index} className={`packet ${wire}`} style={{ '--start': startMs }} />
      ))}
    </>
  );
});
