import { dispatchAppRouterAction } from 'next/dist/client/components/use-action-queue.js';
import { startTransition } from 'react';
// @ts-expect-error Next resolves this specifier to its own copy, which has no types.
import { createFromFetch } from 'react-server-dom-webpack/client';
import { PAYLOAD_MEDIA_TYPE } from '#lib/routes.ts';
import { createInitialRouterState } from './initial-state.ts';

let refreshCount = 0;

/** Renders the current page again from its latest payload, which preserves the state of its components. */
export async function refreshPage() {
  const refreshNumber = ++refreshCount;
  const response = await fetch(location.href, { headers: { Accept: PAYLOAD_MEDIA_TYPE } });
  if (!response.ok) return location.reload();
  const state = createInitialRouterState({
    initialRSCPayload: await createFromFetch(Promise.resolve(response)),
  });
  if (refreshNumber === refreshCount) startTransition(() => dispatchAppRouterAction(state as never));
}
