import type { ViewName } from '#machines/player/machine.ts';
import type { ExecutionMode } from '#machines/types/events.ts';
import { revealCurrentStep } from './reveal.ts';
import type { PlayerActor } from './use-player.ts';

/**
 * Makes each `<StepLink>` to the stepper `root` change only what it names, so that the learner's attempt is kept. The part
 * that it names stays highlighted until the player's next event.
 */
export function followStepLinks(root: HTMLElement, player: PlayerActor, signal: AbortSignal) {
  function onClick(event: MouseEvent) {
    const link = (event.target as Element).closest<HTMLAnchorElement>('a.step-link');
    const parameters = new URLSearchParams(link?.hash.slice(1));
    if (parameters.get('run') !== root.id || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const { step, view, mode, part } = Object.fromEntries(parameters);
    player.send({ type: 'pause' });
    if (mode) player.send({ type: 'setOptions', options: { mode: mode as ExecutionMode } });
    if (step) player.send({ type: 'seek', stepIndex: Number(step) - 1 });
    if (view) player.send({ type: 'view', view: view as ViewName });
    const element = root.querySelector(`[data-part=${part ?? 'none'}]`);
    revealCurrentStep(root);
    element?.scrollIntoView({ block: 'nearest' });
    element?.toggleAttribute('data-highlighted', true);
    const subscription = player.subscribe(() => {
      element?.removeAttribute('data-highlighted');
      subscription.unsubscribe();
    });
  }
  addEventListener('click', onClick, { signal });
}
