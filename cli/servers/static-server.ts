import { existsSync, readFileSync } from 'node:fs';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import compression from 'compression';
import sirv from 'sirv';
import { UserError } from '#compiler/diagnostics/diagnostics.ts';
import { getTranslatedNotFoundPath, isImmutable, NOT_FOUND_PATH } from '#lib/routes.ts';

export const HOST = '127.0.0.1';

/** Resolves to the server's origin. */
export function startListening(server: Server, port: number): Promise<string> {
  return new Promise((resolve, reject) => {
    server.once('error', (error: NodeJS.ErrnoException) =>
      reject(
        error.code === 'EADDRINUSE'
          ? new UserError(`Port ${port} is in use. Choose another with --port or PORT.`)
          : error,
      ),
    );
    server.listen(port, HOST, () => resolve(`http://${HOST}:${(server.address() as AddressInfo).port}`));
  });
}

/** Serves a built site with compression and cache headers. */
export function createSiteServer(directory: string, basePath: string): Server {
  const compress = compression() as unknown as (
    ...args: [...Parameters<RequestListener>, next: () => void]
  ) => void;
  const serveFiles = sirv(directory, {
    // Files are resolved on each request, so that a rebuild takes effect immediately.
    dev: true,
    etag: true,
    setHeaders: (response, path) =>
      response.setHeader(
        'Cache-Control',
        isImmutable(path.slice(1)) ? 'max-age=31536000, immutable' : 'no-cache',
      ),
  });
  return createServer((request, response) => {
    const url = request.url ?? '/';
    function sendNotFound() {
      const translatedFile = join(directory, getTranslatedNotFoundPath(url.slice(basePath.length)));
      response
        .writeHead(404, { 'Content-Type': 'text/html; charset=utf-8' })
        .end(readFileSync(existsSync(translatedFile) ? translatedFile : join(directory, NOT_FOUND_PATH)));
    }
    if (basePath && (url === '/' || url === basePath))
      return void response.writeHead(302, { Location: `${basePath}/` }).end();
    if (!url.startsWith(`${basePath}/`)) return sendNotFound();
    request.url = url.slice(basePath.length);
    compress(request, response, () => serveFiles(request, response, sendNotFound));
  });
}
