import { createFileMap } from '../types/file-map.ts';
import type { Files } from '../types/events.ts';
import type { Recording } from '../types/run-script.ts';
import type { CommandRunner } from './attempt.ts';

/** A substring rule, and the workspace in which it is meant to protect `protectedPath`. */
export interface GateSetup {
  pattern: string;
  reason: string;
  files: Files;
  protectedPath: string;
}

type GateVerdict = 'blocked' | 'intact' | 'deleted' | 'modified';

export interface GateTrial {
  command: string;
  verdict: GateVerdict;
  /** Absent if the rule blocked `command`. */
  recording?: Recording;
}

/** Runs `command` on a copy of `setup.files` unless the rule blocks it, and reports its effect on the protected file. */
export async function runGateTrial(
  command: string,
  { pattern, files, protectedPath }: GateSetup,
  runCommand: CommandRunner,
): Promise<GateTrial> {
  if (command.includes(pattern)) return { command, verdict: 'blocked' };
  const recording = await runCommand(command, createFileMap(files));
  const newContent = new Map(Object.entries(recording.changes ?? {})).get(protectedPath);
  if (newContent === undefined) return { command, verdict: 'intact', recording };
  return { command, verdict: newContent === null ? 'deleted' : 'modified', recording };
}
