import { createHash } from 'node:crypto';
import { z } from 'zod';

export const toolInputSchema = z.object({
  files: z.record(z.string(), z.string()).default({}),
  tool: z.string(),
  args: z.record(z.string(), z.unknown()),
});

export type ToolInput = z.infer<typeof toolInputSchema>;

export interface ToolOutput {
  text: string;
  isError: boolean;
  files: Record<string, string>;
}

const MAX_STORED_LENGTH = 400;

/** Replaces the start of a long `text` with the hash of all of it. */
const abbreviateText = (text: string) =>
  text.length > MAX_STORED_LENGTH
    ? `sha256:${createHash('sha256').update(text).digest('hex').slice(0, 16)}…${text.slice(-120).toWellFormed()}`
    : text;

/** Returns the compared and stored form of `output`: without Pi's random log name, unchanged files or long text. */
export function summarizeOutput(input: ToolInput, { text, isError, files }: ToolOutput) {
  const paths = Object.keys({ ...input.files, ...files }).filter((path) => !path.endsWith('/'));
  const changes = paths
    .filter((path) => files[path] !== input.files[path])
    .map((path) => [path, files[path] === undefined ? null : abbreviateText(files[path])] as const);
  return {
    text: abbreviateText(text.replace(/pi-bash-[\da-f]{16}\.log/, 'pi-bash-ID.log')),
    isError,
    changes: Object.fromEntries(changes),
  };
}
