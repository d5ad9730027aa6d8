import { shallowEqual, useActorRef, useSelector } from '@xstate/react';
import { useEffect } from 'react';
import type { ActorRefFrom, InputFrom } from 'xstate';
import { getEventCount, playerMachine, type PlayerContext } from '#machines/player/machine.ts';
import type { Playback } from '#machines/playback/playback.ts';

export type PlayerActor = ActorRefFrom<typeof playerMachine>;

export interface PlayerPosition extends Pick<PlayerContext, 'playback' | 'stepIndex' | 'maxStepIndex'> {
  /** The number of events that have occurred at the playhead. */
  eventCount: number;
  turn: number;
  /** Play has passed events of the next step. */
  isBetweenSteps: boolean;
}

export function getPosition(context: PlayerContext, stepIndex = context.stepIndex): PlayerPosition {
  const { playback, maxStepIndex } = context;
  const step = playback.getStep(stepIndex);
  const eventCount = stepIndex === context.stepIndex ? getEventCount(context) : step.eventCount;
  const turn = playback.getTurnNumber(stepIndex, eventCount);
  return {
    playback,
    stepIndex,
    maxStepIndex,
    eventCount,
    turn,
    isBetweenSteps: eventCount > step.eventCount,
  };
}

/** Re-renders the caller when the playhead passes an event, or the playback changes. */
export const usePlayerPosition = (player: PlayerActor) =>
  useSelector(player, ({ context }) => getPosition(context), shallowEqual);

/** Returns the playhead's time, which changes at every tick of Play. */
export const useVirtualTime = (player: PlayerActor) =>
  useSelector(
    player,
    ({ context }) => context.playhead?.timeMs ?? context.playback.getStepTimeMs(context.stepIndex),
  );

/**
 * Creates a player without subscribing the caller to it. `input` is read on the first render only. To change the
 * playback, send a `load` event.
 */
export const usePlayer = (input: InputFrom<typeof playerMachine>): PlayerActor =>
  useActorRef(playerMachine, { input });

/** Reloads the player when `playback` changes. It keeps the step index, or stays at the end if it was there. */
export function useControlledPlayer(playback: Playback): PlayerActor {
  const player = usePlayer({ playback, view: 'transcript' });
  useEffect(() => {
    const { playback: previous, stepIndex } = player.getSnapshot().context;
    if (playback === previous) return;
    const staysAtEnd = previous.hasEnded && stepIndex === previous.lastStepIndex && playback.hasEnded;
    player.send({ type: 'load', playback, stepIndex: staysAtEnd ? playback.lastStepIndex : stepIndex });
  }, [player, playback]);
  return player;
}
