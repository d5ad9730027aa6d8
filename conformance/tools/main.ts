import { createNodeCommandRunner } from '#compiler/runtime/node-runner.ts';
import { processJsonLines } from '../json-lines.ts';
import { executeToolCall } from './adapter.ts';
import { toolInputSchema } from './format.ts';

const runCommand = await createNodeCommandRunner();
await processJsonLines(toolInputSchema, (input) => executeToolCall(input, runCommand));
