import { levelStrings } from './levels.ts';
import { defineStringTable, type StringTable } from './translator.ts';

/** `levelStrings`, and the messages of each part's tests. A page loads it when it first grades. */
export const failureStrings: StringTable = defineStringTable('levels', {
  ...levelStrings.texts,
  // tools

  // streaming

  // thinking

  // sessions

  // mcp

  // subagents

  // evals
});
