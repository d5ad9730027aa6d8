import { createInterface } from 'node:readline';
import { z } from 'zod';

/** Prints the result of `computeOutput` for each JSON line on stdin. */
export async function processJsonLines<Input>(
  schema: z.ZodType<Input>,
  computeOutput: (input: Input) => unknown,
) {
  let lineNumber = 0;
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    lineNumber++;
    if (line.trim() === '') continue;
    try {
      console.log(JSON.stringify(await computeOutput(schema.parse(JSON.parse(line.trim())))));
    } catch (cause) {
      // An invalid line also produces an output line, so that later outputs stay aligned with their inputs.
      const error = cause instanceof z.ZodError ? z.prettifyError(cause) : String(cause);
      console.log(JSON.stringify({ error }));
      console.error(`Line ${lineNumber} does not match the input format in docs/conformance.md:\n${error}`);
      process.exitCode = 1;
    }
  }
}
