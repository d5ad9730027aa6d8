import { useEffect, useEffectEvent } from 'react';
import { trackPosition } from '#lib/progress/player-position.ts';
import type { PlayerState } from '#machines/player/machine.ts';
import { useCourse } from '../providers/course-provider.tsx';
import { useLessonSlug } from '../providers/progress-provider.tsx';
import { registerPlayer } from './player-registry.ts';
import { scrollToStepper } from './reveal.ts';
import { followStepLinks } from './step-links.ts';
import type { PlayerActor } from './use-player.ts';

/** Safari allows 100 changes of the address in 10 seconds. */
const ADDRESS_INTERVAL_MS = 120;
const MAX_ADDRESS_BURST = 15;

/** Scrolls to `element`, and opens the `<details>` that contains it. */
function revealElement(element: HTMLElement | null) {
  element?.closest('details')?.setAttribute('open', '');
  scrollToStepper(element);
}

/**
 * Returns a function that writes a link to the address. A write forces a layout, so it follows the frame that shows the
 * step, and waits longer only if it would exceed the browser's rate limit.
 */
function createAddressWriter(signal: AbortSignal) {
  let timer: ReturnType<typeof setTimeout>;
  let pendingLink: string | undefined;
  let allowedAtMs = 0;
  function writeAddress() {
    if (!pendingLink || signal.aborted) return;
    allowedAtMs =
      Math.max(allowedAtMs, performance.now() - MAX_ADDRESS_BURST * ADDRESS_INTERVAL_MS) +
      ADDRESS_INTERVAL_MS;
    history.replaceState(history.state, '', pendingLink);
    pendingLink = undefined;
  }
  addEventListener('beforeunload', writeAddress, { signal });
  addEventListener('hashchange', () => (pendingLink = undefined), { signal });
  return (link: string) => {
    pendingLink = link;
    requestAnimationFrame(() => {
      clearTimeout(timer);
      timer = setTimeout(writeAddress, allowedAtMs - performance.now());
    });
  };
}

/** Opens `player` at the address's link or at its saved position, and writes each later move to both. */
export function usePersistedPlayerState(
  id: string,
  player: PlayerActor,
  parseLink: (link: string) => PlayerState | undefined,
) {
  const { store } = useCourse();
  const lessonSlug = useLessonSlug();
  const parseLatestLink = useEffectEvent(parseLink);

  useEffect(
    () =>
      store.runWhenReady(() => {
        const element = document.getElementById(id);
        const controller = new AbortController();
        const { signal } = controller;
        const { openLink, openSaved, stop } = trackPosition(
          { player, store, lessonSlug, id },
          (link) => parseLatestLink(link),
          createAddressWriter(signal),
        );

        // A click before hydration takes precedence over a link's step, and a link over the saved position.
        const { moved, at } = element?.dataset ?? {};
        const isLinked = openLink(location.hash);
        if (moved !== undefined) player.send({ type: 'seek', stepIndex: Number(at) });
        else if (!isLinked) openSaved();
        // The inline script has scrolled to any stepper that was visible.
        if (isLinked && !element?.checkVisibility()) revealElement(element);

        let isTraversal = false;
        const onNavigate = (event: NavigateEvent) => (isTraversal = event.navigationType === 'traverse');
        const onHashChange = () => openLink(location.hash) && !isTraversal && revealElement(element);
        addEventListener('hashchange', onHashChange, { signal });
        window.navigation?.addEventListener('navigate', onNavigate, { signal });
        if (element) followStepLinks(element, player, signal);
        const unregister = registerPlayer(id, player);
        return () => {
          unregister();
          controller.abort();
          stop();
        };
      }),
    [store, player, lessonSlug, id],
  );
}
