import type { Tool, ToolCategory } from '../types/tool.ts';
import { bashTool } from './bash.ts';
import { editTool } from './edit.ts';
import { readTool } from './read.ts';
import { writeTool } from './write.ts';

/** Pi's tools by name. `search` and `calculator` are listed by their agent, so that Pi's pages do not load them. */
export const PI_TOOLS: ReadonlyMap<string, Tool> = new Map(
  Object.entries({ read: readTool, bash: bashTool, edit: editTool, write: writeTool }),
);

export const getToolCategory = ({ tool }: { tool: string }): ToolCategory =>
  PI_TOOLS.get(tool)?.category ?? 'other';

export const isShellCall = (call: { tool: string }) => getToolCategory(call) === 'shell';
