import type { ActorRefFrom } from 'xstate';
import { serializeAttempt } from '#machines/player/attempt.ts';
import type { playerMachine, PlayerState } from '#machines/player/machine.ts';
import { getPlayerLink } from '#machines/player/url-codec.ts';
import { EMBED_SCOPE, getRecordKey } from './records.ts';
import type { ProgressStore } from './store.ts';

export interface PlayerBinding {
  player: ActorRefFrom<typeof playerMachine>;
  store: ProgressStore;
  /** Without it, neither the position nor the goals are saved. */
  lessonSlug?: string;
  id: string;
}

/**
 * Saves the position of `player` whenever the learner changes it, and then calls `onMove` with its link. The store never
 * updates the player by itself: only `openLink` and `openSaved` do, and they save no position.
 */
export function trackPosition(
  { player, store, lessonSlug, id }: PlayerBinding,
  parseLink: (link: string) => PlayerState | undefined,
  onMove: (link: string) => void,
) {
  const key = getRecordKey('position', lessonSlug ?? EMBED_SCOPE, id);
  const { resetCount } = store;
  let seenState: string | undefined;
  let isOpening = false;
  /** The saved link that the current attempt continues, and so may overwrite. */
  let baseLink: string | undefined;

  function openLink(link = ''): boolean {
    const state = parseLink(link);
    if (!state) return false;
    const isSameAttempt = (savedLink = '') => {
      const savedState = parseLink(savedLink);
      return savedState !== undefined && serializeAttempt(savedState) === serializeAttempt(state);
    };
    const record = store.get(key);
    const ownLinks = [
      record?.value,
      ...(record?.versions ?? []).map(({ value }) => value),
      ...(store.get(getRecordKey('attempts', lessonSlug ?? EMBED_SCOPE, id))?.value ?? []),
    ];
    baseLink = isSameAttempt(record?.value) ? record?.value : undefined;
    isOpening = true;
    player.send({ type: 'open', state, isShared: !ownLinks.some(isSameAttempt) });
    isOpening = false;
    return true;
  }

  const { unsubscribe } = player.subscribe(({ context }) => {
    const link = getPlayerLink(id, context);
    const state = `${context.isShared}${link}`;
    const hasMoved = state !== seenState;
    seenState = state;
    if (isOpening || !hasMoved || store.resetCount !== resetCount) return;
    onMove(link);
    if (context.isShared || !lessonSlug) return;
    const savedLink = store.getLatest(key)?.value;
    store.save(key, link, savedLink === baseLink ? undefined : 'replace');
    baseLink = link;
  });

  return { openLink, openSaved: () => openLink(store.get(key)?.value), stop: unsubscribe };
}
