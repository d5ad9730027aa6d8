import { chromium, type Page } from '@playwright/test';
import { startListening, createSiteServer } from '../cli/servers/static-server.ts';
import { findChromium } from '../scripts/chromium.mjs';

export const browser = await chromium.launch({ executablePath: findChromium() });

/** Serves `directory` with gzip encoding and returns its URL. All benchmarked sites use this server. */
export function serveDirectory(directory: string): Promise<string> {
  const server = createSiteServer(directory, '').unref();
  server.prependListener('request', ({ headers }) => void (headers['accept-encoding'] = 'gzip'));
  return startListening(server, 0);
}

/** A slow phone. `latency` is in milliseconds; `download` and `upload` are in bytes per second. */
export const MOBILE_PROFILE = {
  viewport: { width: 412, height: 823 },
  cpuSlowdown: 4,
  latency: 150,
  download: 200_000,
  upload: 93_750,
};

/** Opens a page with an empty cache. Service workers are blocked because their requests bypass network throttling. */
export async function openMobilePage({
  cpuSlowdown = MOBILE_PROFILE.cpuSlowdown,
  isNetworkThrottled = false,
}) {
  const page = await browser.newPage({ viewport: MOBILE_PROFILE.viewport, serviceWorkers: 'block' });
  const session = await page.context().newCDPSession(page);
  await session.send('Emulation.setCPUThrottlingRate', { rate: cpuSlowdown });
  await session.send('Network.enable');
  if (isNetworkThrottled)
    await session.send('Network.emulateNetworkConditions', {
      offline: false,
      latency: MOBILE_PROFILE.latency,
      downloadThroughput: MOBILE_PROFILE.download,
      uploadThroughput: MOBILE_PROFILE.upload,
    });
  return { page, session };
}

/**
 * Returns the latency in milliseconds, from input to rendered frame, of each visible element matching `selector`.
 * Clicks the element, or enters each of `values` if given. A number in `values` is a fraction of the `max` attribute.
 */
export function measureInputLatencies(
  page: Page,
  selector: string,
  values?: (string | number)[],
): Promise<number[]> {
  return page.evaluate(
    async ({ selector, values }) => {
      const latenciesMs: number[] = [];
      for (const element of document.querySelectorAll<HTMLElement>(selector)) {
        if (!element.checkVisibility()) continue;
        element.scrollIntoView({ block: 'center' });
        if (element.isContentEditable) element.focus();
        for (const inputValue of values ?? [undefined]) {
          await new Promise((resolve) => setTimeout(resolve, 30));
          await new Promise(requestAnimationFrame);
          const startMs = performance.now();
          if (inputValue === undefined) element.click();
          else if (element.isContentEditable) document.execCommand('insertText', false, `${inputValue}`);
          else {
            const resolvedValue =
              typeof inputValue === 'string'
                ? inputValue
                : Math.round(inputValue * Number(element.getAttribute('max')));
            Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value')?.set?.call(
              element,
              resolvedValue,
            );
            element.dispatchEvent(new Event('input', { bubbles: true }));
          }
          await new Promise((resolve) => setTimeout(resolve));
          latenciesMs.push(performance.now() - startMs);
        }
      }
      return latenciesMs;
    },
    { selector, values },
  );
}
