import { deepStrictEqual } from 'node:assert';
import { hash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const COURSE_DIRECTORY = join(import.meta.dirname, '../../content');
const EXTENSION_PATH = join(COURSE_DIRECTORY, 'workspaces/extensions/protect-data.ts');
const RECORDING_PATH = join(import.meta.dirname, 'recording.json');

/** The commands whose outcome the lesson on gates states. Each runs in a temporary copy of the example project. */
export const COMMANDS = [
  'ls data',
  'rm -r cache',
  'rm -rf data',
  'ls && rm -rf data',
  'echo "rm -rf data"',
  'rm -r data',
  'rm -fr data',
  'rm -rf ./data',
  'rm -rf "data"',
  'find data -type f -delete',
];

interface GateOutput {
  text: string;
  isError: boolean;
  deletedPaths: string[];
}

interface GateRecording {
  extensionHash: string;
  outputs: Record<string, GateOutput>;
}

type ExtensionRecorder = (input: {
  extensionPath: string;
  workspaceDirectory: string;
  command: string;
}) => Promise<GateOutput>;

export const hashExtension = () =>
  hash('sha256', readFileSync(EXTENSION_PATH, 'utf8').replaceAll('\r\n', '\n'));

export const readGateRecording = (): GateRecording => JSON.parse(readFileSync(RECORDING_PATH, 'utf8'));

/** Runs `COMMANDS` in Pi with the lesson's extension. Throws if the outputs differ from the stored recording. */
export async function compareGate(recordExtension: ExtensionRecorder, { record }: { record?: boolean }) {
  const recording: GateRecording = { extensionHash: hashExtension(), outputs: {} };
  const workspaceDirectory = join(COURSE_DIRECTORY, 'workspaces/stash');
  for (const command of COMMANDS)
    recording.outputs[command] = await recordExtension({
      extensionPath: EXTENSION_PATH,
      workspaceDirectory,
      command,
    });
  if (record) writeFileSync(RECORDING_PATH, `${JSON.stringify(recording, null, 2)}\n`);
  deepStrictEqual(recording, readGateRecording());
  console.log(`Pi with the gate extension reproduces the ${COMMANDS.length} stored outputs.`);
}
