import type { PlayerActor } from './use-player.ts';

const playersById = new Map<string, PlayerActor>();
const listeners = new Set<() => void>();

export const findPlayer = (id: string) => playersById.get(id);

/** Calls `listener` whenever a player is registered. */
export function subscribeToPlayers(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Lets other widgets of the page reach the stepper `id`. Returns a function that unregisters it. */
export function registerPlayer(id: string, player: PlayerActor) {
  playersById.set(id, player);
  for (const listener of listeners) listener();
  return () => void playersById.delete(id);
}
