import dynamic from 'next/dynamic';
import type { ComponentType } from 'react';
import type { ViewName } from '#machines/player/machine.ts';
import type { ViewProps } from './view-props.ts';

type ViewLoader = () => Promise<ComponentType<ViewProps>>;

const viewLoaders: ViewLoader[] = [];

/** Next compiles an `import()` inside `dynamic()` to a chunk of its own, so preloading must call the same function. */
function registerLoader(loadView: ViewLoader): ViewLoader {
  viewLoaders.push(loadView);
  return loadView;
}

/**
 * A view's code is loaded when it is first rendered. The transcript is `null` because the stepper always mounts it, so
 * that it can be printed.
 */
export const VIEW_COMPONENTS: Record<ViewName, ComponentType<ViewProps> | null> = {
  transcript: null,
  table: dynamic(registerLoader(async () => (await import('./table.tsx')).TableView)),
  timeline: dynamic(registerLoader(async () => (await import('./timeline.tsx')).TimelineView)),
  files: dynamic(registerLoader(async () => (await import('./files.tsx')).FilesView)),
  context: dynamic(registerLoader(async () => (await import('./context.tsx')).ContextView)),
  request: dynamic(registerLoader(async () => (await import('./request/request.tsx')).RequestView)),
  machine: dynamic(registerLoader(async () => (await import('./machine.tsx')).MachineView)),
};

/** Downloads every view, so that selecting one needs no request. */
export const preloadViews = () => Promise.allSettled(viewLoaders.map((loadView) => loadView()));
