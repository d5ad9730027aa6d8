import type { Beat, ToolArguments, ToolResult } from './events.ts';
import type { FileMap } from './file-map.ts';

/** Parameter types by name. A name that ends in `?` is optional, and `[schema]` is an array of objects. */
export interface ParameterSchema {
  [name: string]: 'string' | 'number' | [ParameterSchema];
}

/** What the loop needs to know about a tool. */
export interface ToolDeclaration {
  parameters: ParameterSchema;
  /** Converts other accepted forms of the arguments to that of `parameters`, before validation. */
  prepareArguments?: (args: ToolArguments) => ToolArguments;
  /** One call of a sequential tool makes its whole batch sequential. */
  isSequential?: boolean;
}

/** Selects how views and analyses treat a tool's calls, so that they need not compare tool names. */
export type ToolCategory = 'read' | 'edit' | 'write' | 'shell' | 'other';

export interface Tool extends ToolDeclaration {
  category: ToolCategory;
  /** Must not modify `fileMap`. The result lists the changes, so that the trace alone determines every file state. */
  execute: (args: ToolArguments, fileMap: FileMap) => ToolResult;
  /** Calls with the same lock path are executed one at a time. */
  getLockPath?: (args: ToolArguments) => string;
  /** Defaults to `gather`. */
  getBeat?: (args: ToolArguments) => Beat;
  /** The result text of a call that is aborted during execution, if it differs from the loop's. */
  abortedText?: string;
}

export const createErrorResult = (text: string): ToolResult => ({ text, isError: true });
