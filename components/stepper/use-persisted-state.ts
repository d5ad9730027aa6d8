import { useSelector } from '@xstate/react';
import { useEffect, useEffectEvent, useRef } from 'react';
import { stripPosition } from '#lib/progress/records.ts';
import {
  serializePlayerState,
  parsePlayerState,
  restrictPlayerState,
  type AvailableControls,
} from '#machines/player/url-codec.ts';
import { isSharedAttempt, serializeAttempt, type PlayerState } from '#machines/player/machine.ts';
import { useRecord } from '../providers/progress-provider.tsx';
import { usePlayerPosition, type PlayerActor } from './use-player.ts';

/** Browsers limit how often the address may change. */
const URL_DEBOUNCE_MS = 120;

/** Scrolls to `element`, and opens the `<details>` that contains it. */
function revealElement(element: HTMLElement | null) {
  element?.closest('details')?.setAttribute('open', '');
  element?.scrollIntoView();
}

/** Synchronizes a player's state with the URL and with stored progress, and returns its link. */
export function usePersistedPlayerState(
  id: string,
  player: PlayerActor,
  initialState: PlayerState,
  controls: AvailableControls,
): string {
  const { send } = player;
  const { playback, stepIndex } = usePlayerPosition(player);
  const view = useSelector(player, ({ context }) => context.view);
  const link = serializePlayerState(id, {
    stepIndex,
    view,
    options: playback.options,
    userActions: playback.userActions,
  });
  const record = useRecord('place', id);
  const lastSynced = useRef({ link, playback });
  const isOpening = useRef(false);
  /** The stored link that the current attempt continues, and so may overwrite. */
  const baseLink = useRef<string>(undefined);

  function parseState(fragment = '') {
    const state = parsePlayerState(fragment, id, initialState);
    return state && restrictPlayerState(state, initialState, controls);
  }

  const open = useEffectEvent((fragment?: string) => {
    const state = parseState(fragment);
    if (!state) return false;
    const storedState = parseState(record.read());
    const isOwn = storedState && serializeAttempt(storedState) === serializeAttempt(state);
    baseLink.current = isOwn ? record.read() : undefined;
    isOpening.current = true;
    send({ type: 'open', state, isShared: !isOwn });
    return true;
  });

  const restore = useEffectEvent((element: HTMLElement | null) => {
    // A click before hydration takes precedence over a link's step, and a link over the stored state.
    const { moved, at } = element?.dataset ?? {};
    const isLinked = open(location.hash);
    if (moved === undefined && !isLinked) open(record.read());
    if (moved !== undefined && isLinked) send({ type: 'seek', stepIndex: Number(at) });
    // The inline script has scrolled to any stepper that was visible.
    if (isLinked && !element?.checkVisibility()) revealElement(element);
  });

  const saveLink = useEffectEvent(() => {
    if (isSharedAttempt(player.getSnapshot().context)) return;
    const storedLink = record.read() ?? '';
    const displacesAttempt = storedLink !== baseLink.current && storedLink.includes('&do=');
    record.write(link, displacesAttempt ? stripPosition(storedLink) : undefined);
    baseLink.current = link;
  });

  useEffect(() => {
    const element = document.getElementById(id);
    let isTraversal = false;
    const onNavigate = (event: NavigateEvent) => (isTraversal = event.navigationType === 'traverse');
    const onHashChange = () => open(location.hash) && !isTraversal && revealElement(element);
    restore(element);
    addEventListener('hashchange', onHashChange);
    window.navigation?.addEventListener('navigate', onNavigate);
    return () => {
      removeEventListener('hashchange', onHashChange);
      window.navigation?.removeEventListener('navigate', onNavigate);
    };
  }, [id]);

  useEffect(() => {
    if (link === lastSynced.current.link && playback === lastSynced.current.playback) return;
    lastSynced.current = { link, playback };
    if (isOpening.current) return void (isOpening.current = false);
    saveLink();
    const update = () => history.replaceState(history.state, '', link);
    const timer = setTimeout(update, URL_DEBOUNCE_MS);
    // A reload within the delay must not find the old step in the address.
    addEventListener('beforeunload', update);
    return () => {
      clearTimeout(timer);
      removeEventListener('beforeunload', update);
    };
  }, [link, playback]);

  return link;
}
