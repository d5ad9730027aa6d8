import type { ToolResult } from '../types/events.ts';
import type { FileMap } from '../types/file-map.ts';
import type { Recording } from '../types/run-script.ts';
import { createErrorResult, type Tool } from '../types/tool.ts';

/** Returns the result that Pi's `bash` gives for a recording to which `applyBashLimits` has been applied. */
export function createBashResult(
  { output, exitCode, changes = {} }: Recording,
  fileMap: FileMap,
): ToolResult {
  const status = exitCode > 0 ? `\n\nCommand exited with code ${exitCode}` : '';
  return {
    text: (output || '(no output)') + status,
    isError: exitCode !== 0,
    changes: Object.entries(changes).map(([path, after]) => ({
      path,
      before: fileMap.get(path) ?? null,
      after,
    })),
  };
}

/** The simulator has no shell. A run supplies a recording for each command, which replaces `execute`. */
export const bashTool: Tool = {
  category: 'shell',
  parameters: { command: 'string', 'timeout?': 'number' },
  abortedText: 'Command aborted',
  getBeat: () => 'act',
  execute: () => createErrorResult('This command has no recorded output.'),
};
