import { simulateOutput } from './adapter.ts';
import { inputSchema } from './format.ts';
import { processJsonLines } from './json-lines.ts';

await processJsonLines(inputSchema, simulateOutput);
