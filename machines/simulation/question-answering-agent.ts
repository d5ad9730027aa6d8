import { calculatorTool } from '../tools/calculator.ts';
import { createSearchTool } from '../tools/search.ts';
import type { AgentDefinition } from './environment.ts';
import { applyTextProtocol, FORMAT_INSTRUCTIONS } from './text-protocol.ts';

/** The agent of the limits labs. Its tools compute their results, so it needs no recordings. */
export const questionAnsweringAgent: AgentDefinition = {
  getTools: ({ agent, noResultText }) =>
    new Map(
      Object.entries({
        search: createSearchTool(agent?.facts ?? [], noResultText),
        calculator: calculatorTool,
      }),
    ),
  getSystemPrompt({ agent, extraInstruction }, options) {
    const text = [agent?.systemPrompt, extraInstruction, options.usesTextProtocol && FORMAT_INSTRUCTIONS]
      .filter(Boolean)
      .join('\n');
    return { characterCount: text.length, text };
  },
  adaptEnvironment(environment, run, options) {
    const settings = { ...environment.settings };
    if (run.listsToolsOnError) {
      const toolNames = [...settings.tools.keys()].join(', ');
      settings.formatUnknownToolError = (name) =>
        `There is no tool named ${name}. The tools are: ${toolNames}.`;
    }
    return options.usesTextProtocol
      ? applyTextProtocol({ ...environment, settings })
      : { ...environment, settings };
  },
};
