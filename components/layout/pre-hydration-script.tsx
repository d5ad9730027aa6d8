'use client';

import { COPY_INLINE_SCRIPT } from '../lesson/copy-pre-hydration.ts';
import { STEPPER_INLINE_SCRIPT } from '../stepper/pre-hydration.ts';
import { INPUT_REPLAY_INLINE_SCRIPT } from './input-replay-pre-hydration.ts';
import { MENU_INLINE_SCRIPT } from './menu-pre-hydration.ts';
import { THEME_INLINE_SCRIPT } from './theme-pre-hydration.ts';

/**
 * The inline script that runs before hydration. A Server Component would repeat its source in the RSC payload.
 * Hydration keeps the server's text, so the client bundle can omit it too.
 */
export function EarlyScript() {
  const source =
    typeof window === 'undefined'
      ? [
          THEME_INLINE_SCRIPT,
          INPUT_REPLAY_INLINE_SCRIPT,
          STEPPER_INLINE_SCRIPT,
          COPY_INLINE_SCRIPT,
          MENU_INLINE_SCRIPT,
        ].join(';')
      : '';
  return (
    <script data-pre-hydration="" dangerouslySetInnerHTML={{ __html: source }} suppressHydrationWarning />
  );
}
