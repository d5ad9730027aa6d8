import { summarizeTests } from '#machines/command-analysis/test-report.ts';
import { applyBashLimits, validateTimeout } from '#machines/tools/bash-limits.ts';
import { createBashResult } from '#machines/tools/bash.ts';
import { EXERCISE_TOOLS } from '#machines/tools/exercise-tools.ts';
import { isShellCall } from '#machines/tools/registry.ts';
import type { ToolCall, ToolResult } from '#machines/types/events.ts';
import type { FileMap } from '#machines/types/file-map.ts';
import { createErrorResult } from '#machines/types/tool.ts';
import type { RunServices } from './types.ts';

export const getErrorMessage = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Executes `call` on `fileMap`, which it does not modify. It never rejects: a failure is an error result. */
export async function executeToolCall(
  call: ToolCall,
  fileMap: FileMap,
  runCommand: RunServices['runCommand'],
  signal: AbortSignal,
): Promise<ToolResult> {
  const { tool, args } = call;
  try {
    if (!isShellCall(call))
      return EXERCISE_TOOLS.get(tool)?.execute(args, fileMap) ?? createErrorResult(`Tool ${tool} not found`);
    const invalidTimeoutRecording = validateTimeout(args);
    if (invalidTimeoutRecording) return createBashResult(invalidTimeoutRecording, fileMap);
    const recording = applyBashLimits(await runCommand(String(args.command), fileMap, signal));
    const result = createBashResult(recording, fileMap);
    return signal.aborted
      ? { ...result, text: recording.output, isError: true, cause: 'aborted' }
      : { ...result, tests: summarizeTests(call, recording.output) };
  } catch (error) {
    return createErrorResult(getErrorMessage(error));
  }
}
