import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inputSchema, type Output } from './format.ts';

const directory = join(import.meta.dirname, 'traces');

/** The stored inputs, each with the output recorded from Pi. */
export const recordings = readdirSync(directory).map((name) => {
  const { input, output }: { input: unknown; output: Output } = JSON.parse(
    readFileSync(join(directory, name), 'utf8'),
  );
  return { name, input: inputSchema.parse(input), output };
});
