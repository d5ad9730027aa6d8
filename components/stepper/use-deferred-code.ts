import { useEffect, useSyncExternalStore } from 'react';
import { preloadViews } from './views/registry.ts';

const INTERACTION_EVENTS = ['pointermove', 'pointerdown', 'keydown', 'wheel'];

let sceneModule: typeof import('./diagram/scene.tsx') | undefined;
const listeners = new Set<() => void>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function loadScene() {
  import('./diagram/scene.tsx').then(
    (module) => {
      sceneModule = module;
      for (const listener of listeners) listener();
    },
    // Without its scene, the diagram still shows its frame and the message list.
    () => {},
  );
}

/** Returns the module of the diagram's scene once it has loaded. The first step needs none. */
export function useSceneModule(isNeeded: boolean) {
  useEffect(() => void (isNeeded && !sceneModule && loadScene()), [isNeeded]);
  return useSyncExternalStore(
    subscribe,
    () => sceneModule,
    () => undefined,
  );
}

export function preloadDeferredCode() {
  loadScene();
  void preloadViews();
}

/** Downloads the scene and the views at the reader's first input, so that they are instant and work offline. */
export function useDeferredCodePreload() {
  useEffect(() => {
    const controller = new AbortController();
    function preloadCode() {
      controller.abort();
      preloadDeferredCode();
    }
    for (const name of INTERACTION_EVENTS)
      addEventListener(name, preloadCode, { passive: true, signal: controller.signal });
    return () => controller.abort();
  }, []);
}
