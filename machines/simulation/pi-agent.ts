import { PI_TOOLS } from '../tools/registry.ts';
import { createErrorResult, type Tool } from '../types/tool.ts';
import type { AgentDefinition } from './environment.ts';

/** The measured size of Pi 1.12.0's system prompt and four tool schemas. */
const SYSTEM_PROMPT_CHARACTER_COUNT = 5300;

/** A captured run may call any tool with any arguments, and stores every result. */
const createCapturedTool = (name: string): Tool => ({
  category: 'other',
  ...PI_TOOLS.get(name),
  parameters: {},
  execute: () => createErrorResult('The log holds no result for this call.'),
});

export const piAgent: AgentDefinition = {
  getTools(run) {
    if (run.origin !== 'captured')
      return new Map([...PI_TOOLS].filter(([name]) => run.toolNames?.includes(name) ?? true));
    const toolNames = new Set(run.turns.flatMap(({ calls }) => calls.map((call) => call.tool)));
    return new Map([...toolNames].map((name) => [name, createCapturedTool(name)]));
  },
  getSystemPrompt: () => ({ characterCount: SYSTEM_PROMPT_CHARACTER_COUNT }),
};
