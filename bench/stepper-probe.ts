export interface StepperResponse {
  timestampMs: number;
  elapsedMs: number;
  clickCount: number;
}

/**
 * Runs in the page. After the first paint with `title` in the heading, clicks Next on every frame until the step
 * counter changes, then sets `window.stepperResponse`.
 */
export function clickUntilStepChanges(title: string) {
  let clickCount = 0;
  function handleFrame() {
    const isPageRendered =
      document.querySelector('h1')?.textContent.includes(title) &&
      performance.getEntriesByType('paint').length > 0;
    const counter = document.querySelector('.stepper [data-counter]');
    if (clickCount > 0 && !counter?.textContent.startsWith('Step 1 '))
      return Object.assign(window, {
        stepperResponse: {
          timestampMs: Date.now(),
          elapsedMs: performance.now(),
          clickCount,
        } satisfies StepperResponse,
      });
    const nextButton = [...document.querySelectorAll<HTMLElement>('.stepper button')].find(
      ({ textContent }) => textContent.trim() === 'Next',
    );
    if (isPageRendered && counter && nextButton) {
      clickCount++;
      nextButton.click();
    }
    requestAnimationFrame(handleFrame);
  }
  requestAnimationFrame(handleFrame);
}
