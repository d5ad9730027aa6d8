import { processJsonLines } from '../json-lines.ts';
import { executeToolCall } from './adapter.ts';
import { createNodeCommandRunner } from './command-runner.ts';
import { toolInputSchema } from './format.ts';

const runCommand = await createNodeCommandRunner();
await processJsonLines(toolInputSchema, (input) => executeToolCall(input, runCommand));
