import { useSelector } from '@xstate/react';
import { memo, useMemo } from 'react';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import type { Playback } from '#machines/playback/playback.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { getRenderedStepRange, getVisibilityAttributes, isFullyPrerendered } from '../visibility.ts';
import { useSceneModule } from '../use-deferred-code.ts';
import { usePlayerPosition, type PlayerActor } from '../use-player.ts';
import { useAnimationRoot } from './use-animation-root.ts';
import { createListing } from './listing.ts';
import { MessageList } from './message-list.tsx';

const MAX_LISTED_TOOL_COUNT = 6;

function inspectRun({ trace, source, options }: Playback) {
  const acceptsMessages = Boolean(source.isInteractive && !source.isLearnerControlled);
  const hasQueues =
    acceptsMessages || [...trace.deliveries.values()].some(({ message }) => message.via !== 'prompt');
  const hasGate = options.gate !== undefined;
  const hasCompaction = source.run.compaction !== undefined || trace.compactions.length > 0;
  const toolNames =
    source.run.origin === 'captured'
      ? trace.calls.map(({ call }) => call.tool)
      : source.agent.getTools(source.run).keys();
  return {
    hasQueues,
    hasGate,
    maxBatchSize: trace.turns.reduce((size, { calls }) => Math.max(size, calls.length), 1),
    listing: createListing({ hasQueues, hasGate, hasCompaction }),
    toolNames: [...new Set(toolNames)].slice(0, MAX_LISTED_TOOL_COUNT),
  };
}

/**
 * Draws the model, the harness with its message list, and the tools. CSS animates the current step's scene,
 * and shows its final state when animations are disabled.
 */
export const LoopDiagram = memo(function LoopDiagram({ player }: { player: PlayerActor }) {
  const position = usePlayerPosition(player);
  const { playback, stepIndex } = position;
  const speed = useSelector(player, ({ context }) => context.speed);
  const sceneModule = useSceneModule(stepIndex);
  const root = useAnimationRoot(player);
  const t = useTranslator(stepperStrings);
  const { hasQueues, hasGate, maxBatchSize, listing, toolNames } = useMemo(
    () => inspectRun(playback),
    [playback],
  );
  // A step does not change these elements, and React skips an element that is identical to the previous one.
  const modelAndHarness = useMemo(
    () => (
      <>
        {' '}
        <p className="node model-node">
          <b>{t(playback.source.isLearnerControlled ? 'youAsModel' : 'model')}</b>
        </p>
        {(['request', 'response', 'call', 'result'] as const).map((wire) => (
          <i key={wire} className={`wire ${wire}`} />
        ))}
        <p className="node harness-node">
          <b>{t('harness')}</b>
        </p>
        <pre className="listing">{listing.map(({ code }) => code).join('\n')}</pre>
        <small className="message-list-title">{t('messageList')}</small>
      </>
    ),
    [playback, listing, t],
  );
  const queuesAndTools = useMemo(
    () => (
      <>
        {' '}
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
        <p className="node tools-node">
          <b>{t('tools')}</b> <small>{toolNames.join(' · ')}</small>
        </p>
      </>
    ),
    [hasQueues, hasGate, toolNames, t],
  );
  const [, lastIndex] = getRenderedStepRange(position, 0);
  return (
    <div
      ref={root}
      className="loop-diagram needs-script"
      style={{ '--speed': speed, '--lanes': maxBatchSize }}
      role="group"
      aria-label={t('diagram')}
      data-search-ignore=""
    >
      {modelAndHarness}
      <MessageList
        {...{ playback, stepIndex }}
        lastScaledIndex={lastIndex}
        isFullyPrerendered={isFullyPrerendered(playback)}
      />
      {queuesAndTools}
      <div key={stepIndex} className="scene" {...getVisibilityAttributes(stepIndex, stepIndex)}>
        {stepIndex === 0 && (
          <>
            <p className="wire-label request">{t('requestWire')}</p>
            <p className="wire-label response">{t('responseWire')}</p>
          </>
        )}
        {sceneModule ? (
          <sceneModule.Scene {...{ playback, stepIndex, listing }} />
        ) : (
          stepIndex === 0 && <mark className="active-line">{listing[0]?.code}</mark>
        )}
      </div>
    </div>
  );
});
