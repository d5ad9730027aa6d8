import { useActorRef, useSelector } from '@xstate/react';
import { useEffect, useEffectEvent } from 'react';
import type { ActorRefFrom, InputFrom } from 'xstate';
import { playerMachine, type PlayerContext, type PlayerEvent } from '#machines/player/machine.ts';
import type { Playback } from '#machines/playback/playback.ts';

export interface Player extends PlayerContext {
  isPlaying: boolean;
  send: (event: PlayerEvent) => void;
}

export function usePlayerActor(actor: ActorRefFrom<typeof playerMachine>): Player {
  const snapshot = useSelector(actor, (current) => current);
  return { ...snapshot.context, isPlaying: snapshot.matches('playing'), send: actor.send };
}

/** `input` is read on the first render only. To change the playback, send a `load` event. */
export function usePlayer(input: InputFrom<typeof playerMachine>): Player {
  return usePlayerActor(useActorRef(playerMachine, { input }));
}

/** Reloads the player when `playback` changes. It keeps the step index, or stays at the end if it was there. */
export function useControlledPlayer(playback: Playback): Player {
  const player = usePlayer({ playback, view: 'transcript' });
  const load = useEffectEvent((next: Playback) => {
    const wasAtEnd =
      player.playback.hasEnded && player.stepIndex === player.playback.lastStepIndex && next.hasEnded;
    if (next !== player.playback)
      player.send({
        type: 'load',
        playback: next,
        stepIndex: wasAtEnd ? next.lastStepIndex : player.stepIndex,
      });
  });
  useEffect(() => load(playback), [playback]);
  return player;
}
