import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Json } from '#lib/logs/entry.ts';

/** Exchanges JSON Lines with a child process over its standard input and output. */
export class JsonProcess {
  readonly #child;
  readonly #lines;
  readonly #exit;

  constructor(child: ChildProcessWithoutNullStreams) {
    this.#child = child;
    this.#lines = createInterface(child.stdout)[Symbol.asyncIterator]();
    this.#exit = once(child, 'exit');
    child.stderr.pipe(process.stderr);
  }

  sendMessage(message: object) {
    this.#child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  /** Returns the next message that satisfies `predicate`, and discards those before it. */
  async waitForMessage(predicate: (message: Json) => boolean): Promise<Json> {
    for (;;) {
      const { done, value } = await this.#lines.next();
      if (done) throw new Error(`The agent exited before a message satisfied ${String(predicate)}.`);
      const message = JSON.parse(value);
      if (predicate(message)) return message;
    }
  }

  /** Closes standard input and waits for the process to exit. */
  async close() {
    this.#child.stdin.end();
    await this.#exit;
  }
}
