import type { Playback } from '../playback/playback.ts';
import type { ProviderTool } from '../provider/types.ts';
import type { ParameterSchema, ToolDeclaration } from '../types/tool.ts';

export type ObjectSchema = { type: 'object'; properties: Record<string, object>; required: string[] };

export interface ToolSchema extends ProviderTool {
  parameters: ObjectSchema;
}

/** The part of a request that precedes its messages. */
export interface Preamble {
  source: 'standIn' | 'agent' | 'unknown';
  systemPrompt?: string;
  tools: ToolSchema[];
}

const STAND_IN_SYSTEM_PROMPT =
  "You are a coding agent in the user's project. Use the tools to inspect files, change them and run commands. " +
  'Read a file before you edit it, and check your changes. When you have finished, reply without a tool call.';

const TOOL_DESCRIPTIONS = new Map([
  ['read', 'Return the text of a file. offset and limit select a range of lines.'],
  ['bash', 'Run a shell command and return its output.'],
  ['edit', 'Replace text in a file. Each oldText must occur exactly once.'],
  ['write', 'Create a file, or replace its whole content.'],
  ['search', 'Return the stored facts that match a query.'],
  ['calculator', 'Evaluate an arithmetic expression.'],
]);

function convertToJsonSchema(parameters: ParameterSchema): ObjectSchema {
  const properties = Object.entries(parameters).map(([key, type]) => [
    key.replace('?', ''),
    Array.isArray(type) ? { type: 'array', items: convertToJsonSchema(type[0]) } : { type },
  ]);
  const required = Object.keys(parameters).filter((key) => !key.endsWith('?'));
  return { type: 'object', properties: Object.fromEntries(properties), required };
}

export const convertToolSchemas = (tools: ReadonlyMap<string, ToolDeclaration>): ToolSchema[] =>
  [...tools].map(([name, { parameters }]) => ({
    name,
    description: TOOL_DESCRIPTIONS.get(name),
    parameters: convertToJsonSchema(parameters),
  }));

/** The tool schemas are the ones that the loop validates against. Those of a captured run or a log are unknown. */
export function buildPreamble({ source: { run, agent }, options }: Playback): Preamble {
  if (run.origin === 'captured') return { source: 'unknown', tools: [] };
  const tools = convertToolSchemas(agent.getTools(run));
  if (!run.agent && run.origin === 'authored')
    return { source: 'standIn', systemPrompt: STAND_IN_SYSTEM_PROMPT, tools };
  return {
    source: 'agent',
    systemPrompt: agent.getSystemPrompt(run, options).text || undefined,
    tools: options.usesTextProtocol ? [] : tools,
  };
}
