import { mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import { runCommand } from './command.ts';

/** The union of the tools' parameters. Each tool reads only its own. */
export interface Args {
  path: string;
  offset?: number;
  limit?: number;
  content: string;
  edits: { oldText: string; newText: string }[];
  command: string;
  timeout?: number;
}

type Result = { text: string; isError?: boolean };

/** The implementation of each tool in schemas.json. */
export const operations: Record<string, (args: Args, signal: AbortSignal) => Result | Promise<Result>> = {
  read({ path, offset = 1, limit = Infinity }) {
    if (offset < 1) throw new Error('offset must be at least 1, not ' + offset);
    if (!(realpathSync(path) + sep).startsWith(realpathSync('.') + sep))
      throw new Error(path + ' is outside the project.');
    const lines = readFileSync(path, 'utf8').split('\n');
    return { text: lines.slice(offset - 1, offset - 1 + limit).join('\n') || '(empty)' };
  },
  write({ path, content }) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return { text: 'Wrote ' + path };
  },
  edit({ path, edits }) {
    let content = readFileSync(path, 'utf8');
    for (const { oldText, newText } of edits) {
      const parts = content.split(oldText);
      if (parts.length !== 2) throw new Error('oldText must occur exactly once in ' + path);
      content = parts.join(newText);
    }
    writeFileSync(path, content);
    return { text: 'Edited ' + path };
  },
  bash: ({ command, timeout = 120 }, signal) => runCommand(command, timeout, signal),
};
