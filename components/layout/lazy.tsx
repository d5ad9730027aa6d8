'use client';

import { lazy } from 'react';

// With `next/dynamic`, `listWidgetChunks` would take it for a widget.
const LazyLiveReload = lazy(async () => ({ default: (await import('./live-reload.tsx')).LiveReload }));

/** Only a preview loads its code. */
export const LiveReload = () => <LazyLiveReload />;
