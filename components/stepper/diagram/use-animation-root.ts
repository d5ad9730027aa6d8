import { useSelector } from '@xstate/react';
import { useLayoutEffect, useRef } from 'react';
import { usePlayerPosition, type PlayerActor } from '../use-player.ts';

/**
 * Returns a ref for the diagram. Its animations jump to their end when the learner pauses or sends a message, so
 * that the effect of either is visible at once.
 */
export function useAnimationRoot(player: PlayerActor) {
  const { playback, stepIndex } = usePlayerPosition(player);
  const isPlaying = useSelector(player, (snapshot) => snapshot.matches('playing'));
  const root = useRef<HTMLDivElement>(null);
  const previousStepIndex = useRef<number>(undefined);
  useLayoutEffect(() => {
    if (previousStepIndex.current === stepIndex)
      for (const animation of root.current?.getAnimations({ subtree: true }) ?? []) animation.finish();
    previousStepIndex.current = stepIndex;
  }, [playback, stepIndex, isPlaying]);
  return root;
}
