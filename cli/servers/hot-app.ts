import { AsyncLocalStorage } from 'node:async_hooks';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { PACKAGE_ROOT } from '#compiler/fs/directories.ts';
import type { SitePage } from '#compiler/site/page-list.ts';
import type { PageData } from '#lib/site-data.ts';

export type HotAppHandler = (
  request: IncomingMessage,
  response: ServerResponse,
  page?: SitePage,
) => Promise<void>;

/** Starts Next's development server on the app's source, which only a clone has. */
export async function startHotApp(origin: string): Promise<HotAppHandler> {
  const storage = (globalThis.pageDataStorage = new AsyncLocalStorage<PageData | undefined>());
  process.env.NEXT_TELEMETRY_DISABLED = '1';
  // In a container, Next creates a "cache" directory in the working directory, which must not be the course.
  process.chdir(PACKAGE_ROOT);
  const { default: next } = await import('next');
  const { hostname, port } = new URL(origin);
  const app = next({ dev: true, dir: PACKAGE_ROOT, hostname, port: Number(port), quiet: true });
  await app.prepare();
  return (request, response, page) => {
    if (page) request.url = encodeURI(page.routePath) + new URL(request.url ?? '', origin).search;
    return storage.run(page?.data, () => app.getRequestHandler()(request, response));
  };
}
