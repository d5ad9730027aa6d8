import { once } from 'node:events';
import { createServer } from 'node:http';
import sirv from 'sirv';
import { expect, test as base, visitPage } from './harness.ts';

export const pollCachedResponse = (page, path) =>
  expect.poll(
    () => page.evaluate(async (url) => (await caches.match(url, { ignoreVary: true }))?.text(), path),
    { timeout: 30_000 },
  );

export async function visitAndCachePage(page, url) {
  await visitPage(page, url);
  await pollCachedResponse(page, url).toBeDefined();
}

/** Starts an update of the service worker, and returns the state in which the new worker ends. */
export const updateWorker = (page) =>
  page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    while (!['activated', 'redundant'].includes(installing.state))
      await new Promise((resolve) => installing.addEventListener('statechange', resolve, { once: true }));
    return installing.state;
  });

export const test = base.extend({
  /** A proxy for the built course, which simulates outages and deployments without a build. */
  host: async ({ baseURL, tempDirectory }, provide) => {
    let previousVersion;
    const host = {
      url: '',
      requestedUrls: [],
      /** Requests whose URL matches it lose their connection. */
      unreachablePattern: /^$/,
      errorStatus: 0,
      /** HTML that is appended to every page. Files in `tempDirectory` are served too. */
      extraHtml: '',
      disconnect: () => void (host.unreachablePattern = /./),
      /** Renames every chunk and changes the worker's version, which it reads from the cache of `page`. */
      async deploy(page) {
        previousVersion = await page.evaluate(async () => (await caches.keys())[0].split(' ').at(-1));
      },
    };
    function rewriteText(text) {
      const html = text.replace('</body>', `${host.extraHtml}</body>`);
      if (!previousVersion) return html;
      return html
        .replace(/<meta http-equiv="Content-Security-Policy"[^>]*>/, '')
        .replaceAll(/static\/chunks\/(?=[\w-]+\.(js|css))/g, '$&v2-')
        .replaceAll(previousVersion, 'v2');
    }
    async function forwardRequest({ url }, response) {
      if (previousVersion && /static\/chunks\/(?!v2-)/.test(url)) return response.writeHead(404).end();
      const upstream = await fetch(new URL(url.replace('chunks/v2-', 'chunks/'), baseURL));
      const type = upstream.headers.get('Content-Type');
      const body = /html|javascript|json/.test(type)
        ? rewriteText(await upstream.text())
        : await upstream.bytes();
      response.writeHead(upstream.status, { 'Content-Type': type, 'Cache-Control': 'no-store' }).end(body);
    }
    const serveFiles = sirv(tempDirectory, { dev: true });
    const server = createServer((request, response) => {
      host.requestedUrls.push(request.url);
      if (host.unreachablePattern.test(request.url)) response.destroy();
      else if (host.errorStatus) response.writeHead(host.errorStatus).end('Host error');
      else
        serveFiles(request, response, () =>
          forwardRequest(request, response).catch(() => response.destroy()),
        );
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    host.url = `http://127.0.0.1:${server.address().port}${new URL(baseURL).pathname}`;
    await provide(host);
    server.close().closeAllConnections();
  },
});
