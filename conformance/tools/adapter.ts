import { appendTurn, createAttempt, type CommandRunner } from '#machines/practice/attempt.ts';
import {
  DEFAULT_MODEL_DURATION_MS,
  DEFAULT_TOOL_DURATION_MS,
  type RunScript,
} from '#machines/types/run-script.ts';
import { isWorkspaceFile } from '#machines/types/file-map.ts';
import type { ToolInput, ToolOutput } from './format.ts';

/** Executes the call in `input` as the first turn of an exercise. */
export async function executeToolCall(
  { files, tool, args }: ToolInput,
  runCommand: CommandRunner,
): Promise<ToolOutput> {
  const run: RunScript = {
    name: 'conformance',
    title: '',
    origin: 'authored',
    prompt: '',
    files,
    turns: [],
    offers: [],
    goals: [],
  };
  const turn = {
    durationMs: DEFAULT_MODEL_DURATION_MS,
    calls: [{ tool, args, durationMs: DEFAULT_TOOL_DURATION_MS.tool }],
  };
  const { playback, fileMap } = createAttempt(run, '', await appendTurn(run, [], turn, runCommand));
  const result = playback.trace.calls[0]?.result;
  if (!result) throw new Error(`The call of "${tool}" has no result.`);
  const workspaceFiles = [...fileMap].filter(([path]) => isWorkspaceFile(path));
  return { text: result.text, isError: result.isError, files: Object.fromEntries(workspaceFiles) };
}
