/** The worker thread of `PageRenderer`. It calls the compiled app's route handlers, as a deployment adapter does. */
import { AsyncLocalStorage } from 'node:async_hooks';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { parentPort } from 'node:worker_threads';
import type { PageData } from '#lib/site-data.ts';
import { APP_DIRECTORY, readAppFiles } from './app-files.ts';
import { PLAYGROUND_PATH } from '#lib/routes.ts';
import { createPublishedPage } from './page-html.ts';
import type { SitePage } from './page-list.ts';
import type { RenderReply } from './page-renderer.ts';
import { extractPageSections } from './search-index.ts';

const basePath = process.env.COURSE_BASE_PATH ?? '';
const stylesheets = readAppFiles(basePath, '.css');
const storage = (globalThis.pageDataStorage = new AsyncLocalStorage<PageData>());
// Next finds its manifests from the working directory, which a worker thread cannot change.
process.cwd = () => APP_DIRECTORY;
const requireFromApp = createRequire(join(APP_DIRECTORY, 'package.json'));
requireFromApp('next/dist/server/node-environment.js');
const { createRequestResponseMocks } = requireFromApp('next/dist/server/lib/mock-request.js');
const loadRoute = (route: string) => requireFromApp(`./.next/server/app${route}page.js`);
// Loading this while the first lessons compile shortens the build.
loadRoute('/lessons/[slug]/');

/** Next reports a rendering error only through `console.error`. */
let loggedErrors: unknown[] = [];
console.error = (...values) => loggedErrors.push(...values);

async function renderDocument({ route, routePath, data }: SitePage): Promise<string> {
  loggedErrors = [];
  const chunks: Buffer[] = [];
  const { req, res } = createRequestResponseMocks({
    url: encodeURI(routePath),
    headers: { host: 'localhost', 'user-agent': 'turn-by-turn' },
    resWriter: (chunk: Buffer | string) => chunks.push(Buffer.from(chunk)) > 0,
  });
  await storage.run(data, () =>
    loadRoute(route).handler(req, res, { requestMeta: { relativeProjectDir: '.' } }),
  );
  await res.hasStreamed;
  if (res.statusCode !== 200)
    throw loggedErrors.find((value) => value instanceof Error) ?? new Error(`status ${res.statusCode}`);
  return Buffer.concat(chunks).toString();
}

async function renderPage(page: SitePage): Promise<RenderReply> {
  try {
    const document = await renderDocument(page);
    const { isPreview, allowedOrigins } = page.data.siteMetadata;
    if (isPreview) return { html: document, sections: [] };
    const html = createPublishedPage(
      document,
      stylesheets,
      basePath,
      allowedOrigins,
      page.route === PLAYGROUND_PATH,
    );
    return { html, sections: extractPageSections(html, page) };
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  }
}

let queue = Promise.resolve();
parentPort?.on('message', (page: SitePage) => {
  queue = queue.then(async () => parentPort?.postMessage(await renderPage(page), []));
});
