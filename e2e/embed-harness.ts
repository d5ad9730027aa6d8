import { createServer } from 'node:http';
import { startListening } from '../cli/servers/static-server.ts';
import { expect, getButton, seekToEnd, waitForHydration } from './harness.ts';

/** Serves a page that frames the URL in its query string, and collects the messages that it receives. */
export async function serveParentPage() {
  const server = createServer((request, response) =>
    response.writeHead(200, { 'Content-Type': 'text/html' }).end(`<!doctype html>
      <script>window.messages = []; addEventListener('message', ({ data }) => messages.push(data));</script>
      <iframe title="Stepper" width="1000" height="700"></iframe>
      <script>document.querySelector('iframe').src = new URLSearchParams(location.search).get('src');</script>`),
  );
  const origin = await startListening(server, 0);
  return { origin, [Symbol.dispose]: () => void server.close().closeAllConnections() };
}

/** Plays the embedded run to its end, and returns every message that the parent page received from it. */
export async function collectEmbedMessages(page, parentOrigin, embedUrl) {
  await page.goto(`${parentOrigin}/?${new URLSearchParams({ src: embedUrl })}`);
  const [frame] = page.mainFrame().childFrames();
  await waitForHydration(frame);
  await seekToEnd(frame);
  await expect(getButton(frame, 'Next')).toBeDisabled();
  // Messages from one window arrive in order, so this one arrives last.
  await frame.evaluate((origin) => parent.postMessage('last', origin), parentOrigin);
  await page.waitForFunction(() => window.messages.includes('last'));
  return page.evaluate(() => window.messages.slice(0, -1));
}
