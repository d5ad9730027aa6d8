'use client';

import { lazy } from 'react';

/** Only a preview loads its code. With `next/dynamic`, `listWidgetChunks` would take it for a widget. */
export const LiveReload = lazy(async () => ({ default: (await import('./live-reload.tsx')).LiveReload }));
