import { useSelector } from '@xstate/react';
import { memo, useMemo } from 'react';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import type { Control } from '#lib/widget-data.ts';
import type { Playback } from '#machines/playback/playback.ts';
import { getToolLabel } from '#machines/trace/calls.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { getVisibilityAttributes } from '../visibility.ts';
import { useSceneModule } from '../use-deferred-code.ts';
import type { PlayerActor } from '../use-player.ts';
import { createListing } from './listing.ts';
import { MessageList } from './message-list.tsx';
import { SceneLabels } from './scene-labels.tsx';

const MAX_LISTED_TOOL_COUNT = 6;

function inspectRun({ trace, source, options }: Playback) {
  const acceptsMessages = Boolean(source.isInteractive && !source.isLearnerControlled);
  const hasQueuedMessages = [...trace.deliveries.values()].some(({ message }) => message.via !== 'prompt');
  const hasGate = options.gate !== undefined;
  const hasCompaction = source.run.compaction !== undefined || trace.compactions.length > 0;
  const toolNames =
    source.run.origin === 'captured'
      ? trace.calls.map(({ call }) => getToolLabel(call))
      : source.agent.getTools(source.run).keys();
  return {
    // A stepper that accepts messages shows its queues beside its message box.
    hasQueues: hasQueuedMessages && !acceptsMessages,
    hasGate,
    maxBatchSize: trace.turns.reduce((size, { calls }) => Math.max(size, calls.length), 1),
    listing: createListing({ hasQueues: acceptsMessages || hasQueuedMessages, hasGate, hasCompaction }),
    toolNames: [...new Set(toolNames)].slice(0, MAX_LISTED_TOOL_COUNT),
  };
}

interface LoopDiagramProps {
  player: PlayerActor;
  hiddenControls: readonly Control[];
}

/** Draws the model, the harness and the tools. The frame changes only with the playback, and the scene overlays it. */
export const LoopDiagram = memo(function LoopDiagram({ player, hiddenControls }: LoopDiagramProps) {
  const t = useTranslator(stepperStrings);
  const playback = useSelector(player, ({ context }) => context.playback);
  const hasStarted = useSelector(
    player,
    ({ context }) => context.stepIndex > 0 || context.playhead !== undefined,
  );
  const sceneModule = useSceneModule(hasStarted);
  const { hasQueues, hasGate, maxBatchSize, listing, toolNames } = useMemo(
    () => inspectRun(playback),
    [playback],
  );
  const [hasCode, hasMessages, hasTokens] = (['code', 'messages', 'tokens'] as const).map(
    (part) => !hiddenControls.includes(part),
  );
  return (
    <div
      className={`loop-diagram${hasCode ? '' : ' no-code'}${hasMessages ? '' : ' no-messages'}`}
      style={{ '--lanes': maxBatchSize }}
      role="group"
      aria-label={t('diagram')}
      data-part="diagram"
      data-search-ignore=""
    >
      <p className="node model-node" data-part="model">
        <b>{t(playback.source.isLearnerControlled ? 'youAsModel' : 'model')}</b>
      </p>
      {(['request', 'response', 'call', 'result'] as const).map((wire) => (
        <i key={wire} className={`wire ${wire}`} />
      ))}
      <p className="node harness-node" data-part="harness">
        <b>{t('harness')}</b>
      </p>
      {hasCode && (
        <pre className="listing" data-part="code">
          {listing.map(({ code }) => code).join('\n')}
        </pre>
      )}
      {hasMessages && <MessageList player={player} hasTokens={Boolean(hasTokens)} />}
      {hasQueues &&
        (['steer', 'followUp'] as const).map((queue) => (
          <small key={queue} className={`queue ${queue}`}>
            {t(queue)}
          </small>
        ))}
      <p className="wire-label call">
        {hasGate ? <b className="gate-node">{t('gateNode')}</b> : t('callsWire')}
      </p>
      <p className="wire-label result">{t('resultsWire')}</p>
      <p className="node tools-node" data-part="tools">
        <b>{t('tools')}</b> <small>{toolNames.join(' · ')}</small>
      </p>
      {sceneModule ? (
        <sceneModule.Scene {...{ player, listing, hiddenControls, hasQueues }} />
      ) : (
        <div className="scene" {...getVisibilityAttributes(Number(hasStarted), 0)}>
          <SceneLabels
            activeLine={hasCode ? { row: 0, code: listing[0]?.code } : undefined}
            harnessActivity={t('promptActivity')}
          />
        </div>
      )}
    </div>
  );
});
