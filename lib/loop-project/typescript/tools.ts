import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import schemas from './schemas.json' with { type: 'json' };
import type { Tools } from './types.ts';

/** The union of the tools' parameters. Each tool reads only its own. */
interface Args {
  path: string;
  offset?: number;
  limit?: number;
  content: string;
  edits: { oldText: string; newText: string }[];
  command: string;
  timeout?: number;
}

const operations: Record<string, (args: Args) => string> = {
  read({ path, offset = 1, limit = Infinity }) {
    if (!realpathSync(path).startsWith(realpathSync('.') + sep))
      throw new Error(path + ' is outside the project.');
    return (
      readFileSync(path, 'utf8')
        .split('\n')
        .slice(offset - 1, offset - 1 + limit)
        .join('\n') || '(empty)'
    );
  },
  write({ path, content }) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return 'Wrote ' + path;
  },
  edit({ path, edits }) {
    let content = readFileSync(path, 'utf8');
    for (const { oldText, newText } of edits) {
      const parts = content.split(oldText);
      if (parts.length !== 2) throw new Error('oldText must occur exactly once in ' + path);
      content = parts.join(newText);
    }
    writeFileSync(path, content);
    return 'Edited ' + path;
  },
  bash({ command, timeout = 120 }) {
    const { OPENAI_API_KEY: _key, ...env } = process.env;
    const { stdout, stderr, status, error } = spawnSync(command, {
      shell: true,
      encoding: 'utf8',
      timeout: timeout * 1000,
      env,
    });
    if (error) throw error;
    return (stdout + stderr || '(no output)') + (status ? '\nCommand exited with code ' + status : '');
  },
};

/** Every tool except read runs only if requireApproval resolves to true. */
export function createTools(requireApproval: (name: string, args: object) => Promise<boolean>): Tools {
  const tools = schemas.map((schema) => {
    const { name } = schema.function;
    async function run(args: object) {
      if (name !== 'read' && !(await requireApproval(name, args))) return 'The user denied this tool call.';
      console.log('> ' + name, JSON.stringify(args).slice(0, 100));
      return operations[name]!(args as Args);
    }
    return [name, { schema, run }];
  });
  return Object.fromEntries(tools);
}
