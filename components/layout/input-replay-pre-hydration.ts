/**
 * Holds the clicks and the input that reach a control before React has hydrated it, and replays them in order afterwards.
 * React itself drops them.
 */
function installInputReplay() {
  const queue: [element: HTMLElement, value?: string][] = [];
  let prerenderedControls: Set<Element> | undefined;
  let isReplaying = false;
  const selector = 'button:not([popovertarget],[data-copy]),input:not([type=file]),select,textarea';

  /** React has no public signal for one element, but it adds a property to each element that it hydrates. */
  const isReady = (element: Element) =>
    prerenderedControls?.has(element) === false ||
    ('hydrated' in document.documentElement.dataset &&
      !element.closest('.stepper:not([data-live])') &&
      Object.keys(element).some((key) => key.startsWith('__react')));

  function replayNext() {
    const [element, value] = queue[0] ?? [];
    if (!element) return;
    if (!element.isConnected || isReady(element)) {
      queue.shift();
      delete element.dataset.queued;
      isReplaying = true;
      if (value === undefined) element.click();
      else {
        // React ignores an event unless the value differs from the last one that was set through the element's own setter.
        Reflect.set(element, 'value', `${value}0`);
        Reflect.set(Object.getPrototypeOf(element), 'value', value, element);
        element.dispatchEvent(new Event(element.matches('select') ? 'change' : 'input', { bubbles: true }));
      }
      isReplaying = false;
    }
    if (queue[0]) setTimeout(replayNext, 20);
  }

  function holdEvent(event: Event) {
    const element = (event.target as Element).closest<HTMLInputElement>(selector);
    const isClick = event.type === 'click';
    if (!element || isReplaying || isClick !== element.matches('button,[type=radio],[type=checkbox]')) return;
    // The stepper's own inline script handles its navigation, unless an earlier event or a link is waiting.
    if (isReady(element) || (element.dataset.go && !queue[0] && !element.closest('[data-linked=pending]')))
      return;
    event.preventDefault();
    event.stopImmediatePropagation();
    element.dataset.queued = '';
    if (queue.push([element, isClick ? undefined : element.value]) === 1) setTimeout(replayNext, 20);
  }

  addEventListener('click', holdEvent, true);
  addEventListener('input', holdEvent, true);
  addEventListener(
    'DOMContentLoaded',
    () => (prerenderedControls = new Set(document.querySelectorAll(selector))),
  );
}

export const INPUT_REPLAY_INLINE_SCRIPT = `(${installInputReplay})()`;
