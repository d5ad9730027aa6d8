import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { extname } from 'node:path';
import { unescape } from 'node:querystring';
import { lookup } from 'mrmime';
import { readAppFiles } from '#compiler/site/app-files.ts';
import { joinDocument, splitDocument } from '#compiler/site/page-html.ts';
import { type SitePage } from '#compiler/site/page-list.ts';
import { PageRenderer } from '#compiler/site/page-renderer.ts';
import { getTranslatedNotFoundPath, NOT_FOUND_PATH, PAYLOAD_MEDIA_TYPE, RELOAD_PATH } from '#lib/routes.ts';
import type { HotAppHandler } from './hot-app.ts';
import { startListening } from './static-server.ts';

interface PreviewSource {
  findPage: (path: string) => Promise<SitePage | undefined>;
  findFile: (path: string) => Promise<string | Uint8Array | undefined>;
}

/** Serves the pages of `source`, each rendered on request, and the events that make them refresh. */
export async function startPreviewServer({ findPage, findFile }: PreviewSource, port: number) {
  const server = createServer();
  const origin = await startListening(server, port);
  const renderer = new PageRenderer('');
  const appFiles = readAppFiles('');
  const eventClients = new Set<ServerResponse>();
  let latestEvent = '';
  let hotApp: Promise<HotAppHandler> | undefined;

  function sendEvent(event: string) {
    for (const client of eventClients) client.write(event);
  }

  async function handleRequest(request: IncomingMessage, response: ServerResponse) {
    const send = (status: number, type: string, body: string | Uint8Array) =>
      void response.writeHead(status, { 'Content-Type': type }).end(body);
    // Rejects DNS rebinding, through which another site could read drafts.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? ''))
      return send(403, 'text/plain', `Open ${origin}/`);
    const { pathname, search } = new URL(origin + request.url);
    const path = unescape(pathname).normalize('NFC');
    if (path === RELOAD_PATH) {
      eventClients.add(response.on('close', () => eventClients.delete(response)));
      return void response.writeHead(200, { 'Content-Type': 'text/event-stream' }).write(latestEvent);
    }
    if (hotApp && path.startsWith('/_')) return (await hotApp)(request, response);
    const file = appFiles.get(path.slice(1)) ?? (await findFile(path));
    if (file !== undefined) return send(200, lookup(extname(path)) ?? 'application/octet-stream', file);
    if (!path.endsWith('/') && (await findPage(`${path}/`)))
      return void response.writeHead(302, { Location: `${pathname}/${search}` }).end();
    const page =
      (await findPage(path)) ??
      (await findPage(getTranslatedNotFoundPath(path))) ??
      (await findPage(NOT_FOUND_PATH));
    if (hotApp || !page) return (await hotApp)?.(request, response, page);
    const document = splitDocument((await renderer.renderPage(page)).html, '');
    const status = page.path === path ? 200 : 404;
    if (request.headers.accept === PAYLOAD_MEDIA_TYPE) send(200, PAYLOAD_MEDIA_TYPE, document.payload);
    else send(status, 'text/html; charset=utf-8', joinDocument(document));
  }

  server.on('request', (request, response) =>
    handleRequest(request, response).catch((error: Error) => {
      console.error(`error: ${error.message}`);
      response.writeHead(500, { 'Content-Type': 'text/plain; charset=utf-8' }).end(error.message);
    }),
  );
  return {
    origin,
    /** Makes each open page refresh. A page that opens later receives `data` too. */
    announceCompilation: (data: object) => sendEvent((latestEvent = `data: ${JSON.stringify(data)}\n\n`)),
    /** Replaces the compiled app with Next's development server, and reloads each open page. */
    enableHotReloading() {
      hotApp = import('./hot-app.ts').then(({ startHotApp }) => startHotApp(origin));
      sendEvent('event: restart\ndata:\n\n');
    },
  };
}
