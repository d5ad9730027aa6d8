import { shallowEqual, useActorRef, useSelector } from '@xstate/react';
import { useEffect } from 'react';
import type { ActorRefFrom, InputFrom } from 'xstate';
import { playerMachine, type PlayerContext } from '#machines/player/machine.ts';
import type { Playback } from '#machines/playback/playback.ts';

export type PlayerActor = ActorRefFrom<typeof playerMachine>;

/** The fields of the player's context that determine which step is shown and which steps may be opened. */
export type PlayerPosition = Pick<PlayerContext, 'playback' | 'stepIndex' | 'maxStepIndex'>;

/** Re-renders the caller when the playback, the step index or its limit changes. */
export const usePlayerPosition = (player: PlayerActor): PlayerPosition =>
  useSelector(
    player,
    ({ context: { playback, stepIndex, maxStepIndex } }) => ({ playback, stepIndex, maxStepIndex }),
    shallowEqual,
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
