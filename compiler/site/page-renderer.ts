import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { SearchSection } from '#lib/search/section.ts';
import { UserError } from '../diagnostics/diagnostics.ts';
import { DIST_DIRECTORY } from '../fs/directories.ts';
import type { SitePage } from './page-list.ts';

export interface RenderedPage {
  /** The published page. For a preview, it is the document as Next rendered it. */
  html: string;
  sections: SearchSection[];
}

export type RenderReply = RenderedPage | { error: string };

/** Renders pages with the compiled app in a worker thread, so that lessons can compile meanwhile. */
export class PageRenderer {
  readonly #worker: Worker;
  /** The worker replies in the order of the requests. */
  readonly #pendingReplies: ((reply: RenderReply) => void)[] = [];
  #failure?: RenderReply;

  constructor(basePath: string) {
    this.#worker = new Worker(join(DIST_DIRECTORY, 'cli/render-worker.js'), {
      env: { ...process.env, NODE_ENV: 'production', COURSE_BASE_PATH: basePath },
    })
      .on('message', (reply: RenderReply) => this.#pendingReplies.shift()?.(reply))
      .on('error', (error: Error) => {
        this.#failure = { error: error.message };
        for (const resolve of this.#pendingReplies.splice(0)) resolve(this.#failure);
      });
  }

  async renderPage(page: SitePage): Promise<RenderedPage> {
    this.#worker.postMessage(page, []);
    const reply =
      this.#failure ?? (await new Promise<RenderReply>((resolve) => this.#pendingReplies.push(resolve)));
    if ('error' in reply) throw new UserError(`Cannot render ${page.path}: ${reply.error}`);
    return reply;
  }

  async [Symbol.asyncDispose]() {
    await this.#worker.terminate();
  }
}
