import type { KeyboardEvent } from 'react';
import type { PlayerEvent } from '#machines/player/machine.ts';
import { getArrowKeys } from '../ui/arrow-keys.ts';
import { revealCurrentStep } from './reveal.ts';
import type { PlayerActor } from './use-player.ts';

/** Controls that handle the arrow keys, Home and End themselves. */
const TEXT_INPUT_SELECTOR = 'input, textarea, select, [contenteditable]';

/** Handles the stepper's shortcuts. It is attached to the root element, so they require the focus to be inside it. */
export function onStepperKey(event: KeyboardEvent<HTMLElement>, player: PlayerActor) {
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const { playback, stepIndex } = player.getSnapshot().context;
  const paging: Record<string, PlayerEvent> = { PageDown: { type: 'next' }, PageUp: { type: 'back' } };
  const [backKey, forwardKey] = getArrowKeys(event.currentTarget);
  const arrows: Record<string, PlayerEvent> = {
    [forwardKey]: { type: 'next' },
    [backKey]: { type: 'back' },
    Home: { type: 'seek', stepIndex: 0 },
    End: { type: 'seek', stepIndex: playback.getSeekLimit(stepIndex) },
  };
  const target = event.target as Element;
  const scrollsSideways = target.matches('pre') && target.scrollWidth > target.clientWidth;
  const usesArrows = scrollsSideways || target.closest(TEXT_INPUT_SELECTOR);
  const action = paging[event.key] ?? (usesArrows ? undefined : arrows[event.key]);
  if (!action) return;
  event.preventDefault();
  revealCurrentStep(event.currentTarget);
  player.send(action);
}
