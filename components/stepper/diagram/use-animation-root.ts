import { useLayoutEffect, useRef } from 'react';
import type { Player } from '../use-player.ts';

/**
 * Returns a ref for the diagram. Its animations jump to their end when the learner pauses or sends a message, so
 * that the effect of either is visible at once.
 */
export function useAnimationRoot({ playback, stepIndex, isPlaying }: Player) {
  const root = useRef<HTMLDivElement>(null);
  const previousStepIndex = useRef<number>(undefined);
  useLayoutEffect(() => {
    if (previousStepIndex.current === stepIndex)
      for (const animation of root.current?.getAnimations({ subtree: true }) ?? []) animation.finish();
    previousStepIndex.current = stepIndex;
  }, [playback, stepIndex, isPlaying]);
  return root;
}
