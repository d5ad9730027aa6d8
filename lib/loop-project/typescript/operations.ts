// Connects tools.ts to this process, and adds write.
import { mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { startCommand } from './command.ts';
import { editFile, getSchemas, readFile, runBash } from './tools.ts';

/** The union of the tools' parameters. Each tool reads only its own. */
export interface Args {
  path: string;
  offset?: number;
  content: string;
  edits: { oldText: string; newText: string }[];
  command: string;
  timeout?: number;
}

type Operation = (args: Args, signal: AbortSignal) => Promise<{ text: string; isError?: boolean }>;

const WRITE_SCHEMA = {
  name: 'write',
  description: 'Create a file, or replace its whole content.',
  parameters: {
    type: 'object',
    properties: { path: { type: 'string' }, content: { type: 'string' } },
    required: ['path', 'content'],
  },
};

export const schemas = [...(await getSchemas()), { type: 'function' as const, function: WRITE_SCHEMA }];

export const operations: Record<string, Operation> = {
  async read(args) {
    // read needs no approval, and the scenarios of tools.ts have no symbolic links.
    if (!join(realpathSync(args.path), sep).startsWith(join(realpathSync('.'), sep)))
      throw new Error(`${args.path} is outside the project.`);
    return { text: await readFile(process.cwd(), args) };
  },
  edit: async (args) => ({ text: await editFile(process.cwd(), args) }),
  async write({ path, content }) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return { text: `Wrote ${path}` };
  },
  async bash(args, signal) {
    const commands: ReturnType<typeof startCommand>[] = [];
    try {
      const text = await runBash(process.cwd(), args, (command, directory) => {
        commands.push(startCommand(command, directory, signal));
        return commands.at(-1)!;
      });
      return {
        text: [text, ...commands.flatMap(({ state }) => state.interruption ?? [])].join('\n'),
        isError: commands.some(({ state }) => state.exitCode !== 0),
      };
    } finally {
      for (const command of commands) command.kill();
    }
  },
};
