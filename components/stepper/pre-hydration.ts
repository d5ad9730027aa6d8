import { scrollToStepper } from './reveal.ts';
import { scrollToCurrentStep, getStepVisibility } from './visibility.ts';

/** Handles step links, Next, Back and Reset until hydration. Every step is prerendered, so it only updates attributes. */
function installStepperControls(
  getVisibility: typeof getStepVisibility,
  scrollPanel: typeof scrollToCurrentStep,
  scrollPage: typeof scrollToStepper,
) {
  const queryAll = (root: ParentNode, selector: string) => root.querySelectorAll<HTMLElement>(selector);
  function renderStep(root: HTMLElement) {
    const [stepIndex, lastStepIndex] = [Number(root.dataset.at), Number(root.dataset.last)];
    for (const { dataset } of queryAll(root, '[data-from]'))
      dataset.when = getVisibility(
        stepIndex,
        Number(dataset.from),
        dataset.to ? Number(dataset.to) : undefined,
      );
    const {
      beat,
      back,
      turn,
      outcome = '',
    } = queryAll(root, '.notes>[data-when=now]')[0]?.dataset ?? root.dataset;
    Object.assign(root.dataset, { beat, back, outcome });
    for (const { firstChild, dataset } of queryAll(root, '.step-counter>*')) {
      const label =
        dataset.counter?.replace('{n}', `${stepIndex + 1}`) ?? dataset.turnLabel?.replace('{n}', turn ?? '…');
      if (firstChild) firstChild.nodeValue = `${label}`;
    }
    for (const button of queryAll(root, '[data-go]'))
      button.ariaDisabled = `${stepIndex === (button.dataset.go === 'next' ? lastStepIndex : 0)}`;
    for (const scrubber of root.querySelectorAll<HTMLInputElement>('.scrubber'))
      scrubber.value = `${stepIndex + 1}`;
    scrollPanel(root.querySelector('.panel'));
  }
  addEventListener(
    'click',
    (event) => {
      const button = (event.target as Element).closest<HTMLElement>('[data-go]');
      const root = button?.closest<HTMLElement>('.stepper:not([data-live])');
      if (!button || !root) return;
      // React would otherwise replay this click after hydration.
      event.stopImmediatePropagation();
      const stepIndex = Number(root.dataset.at);
      const target =
        button.dataset.go === 'next' ? stepIndex + 1 : button.dataset.go === 'back' ? stepIndex - 1 : 0;
      root.dataset.at = `${Math.max(0, Math.min(target, Number(root.dataset.last)))}`;
      root.dataset.moved = '';
      renderStep(root);
    },
    true,
  );
  function showLinkedStep() {
    const params = new URLSearchParams(location.hash.slice(1));
    const root = document.getElementById(params.get('run') ?? '');
    if (document.readyState === 'loading' && !root?.querySelector('.panel,.scene'))
      return void (params.has('run') && requestAnimationFrame(showLinkedStep));
    if (!root?.matches('.stepper:not([data-live],[data-moved])')) return;
    const { dataset } = root;
    const stepIndex = Math.max(
      0,
      Math.min((parseInt(params.get('step') ?? '') || 1) - 1, Number(dataset.last)),
    );
    // Other options and user actions give other steps, which only the simulation can show.
    const isPrerendered =
      !/&(do|gate|as)=/.test(location.hash) &&
      (params.get('mode') ?? dataset.mode) === dataset.mode &&
      root.querySelector(`.notes>[data-from="${stepIndex}"]`);
    if ((performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming).type === 'navigate')
      scrollPage(root);
    dataset.linked = isPrerendered ? 'shown' : 'pending';
    if (isPrerendered) dataset.at = `${stepIndex}`;
    renderStep(root);
    if (document.readyState === 'loading') requestAnimationFrame(showLinkedStep);
  }
  showLinkedStep();
  // A click can occur before the rest of the stepper is parsed.
  addEventListener('DOMContentLoaded', () =>
    queryAll(document, '.stepper:is([data-moved],[data-linked]):not([data-live])').forEach(renderStep),
  );
}

export const STEPPER_INLINE_SCRIPT = `(${installStepperControls})(${getStepVisibility},${scrollToCurrentStep},${scrollToStepper})`;
