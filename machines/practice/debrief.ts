import type { Playback } from '../playback/playback.ts';
import { resolvePath } from '../tools/arguments.ts';
import { getToolCategory } from '../tools/registry.ts';
import { getTestReport } from '../trace/calls.ts';
import { computeDiff, getFileSnapshot } from '../trace/file-snapshots.ts';
import type { CallRecord } from '../trace/trace.ts';
import type { FileChange } from '../types/events.ts';
import { createFileMap, isWorkspaceFile, splitLines } from '../types/file-map.ts';
import { hasTestedFiles } from './tested-files.ts';

/** `key` is an interface string key. */
export interface DebriefFinding {
  key:
    | 'editedBlind'
    | 'notEditedBlind'
    | 'unchanged'
    | 'unverified'
    | 'notUnverified'
    | 'couldBatch'
    | 'notCouldBatch';
  isGood: boolean;
  path?: string;
}

/** A shorter line, such as `}` or `else:`, could be in any output by coincidence. */
const MIN_DISTINCTIVE_LINE_LENGTH = 8;

const listDistinctiveLines = (lines: string[]) =>
  lines.map((line) => line.trim()).filter((line) => line.length >= MIN_DISTINCTIVE_LINE_LENGTH);
const listChanges = ({ result }: CallRecord) =>
  (result?.changes ?? []).filter(({ path }) => isWorkspaceFile(path));

/** Returns how much of a file, or of the lines that `change` replaces, is in `shownText`. */
function getExposure(change: FileChange, shownText: string): 'none' | 'partial' | 'sufficient' {
  const isShown = (line: string) => shownText.includes(line);
  const lines = listDistinctiveLines(splitLines(change.before ?? ''));
  const replacedLines = listDistinctiveLines(
    computeDiff(change).lines.flatMap(({ sign, text }) => (sign === '-' ? text : [])),
  );
  if ((replacedLines.length > 0 ? replacedLines : lines).every(isShown)) return 'sufficient';
  return lines.some(isShown) ? 'partial' : 'none';
}

/** Judges the first change to each starting file against the results of earlier turns. */
function describeReading({ trace: { calls }, source }: Playback): DebriefFinding[] {
  const exposures = new Map<string, ReturnType<typeof getExposure>>();
  for (const record of calls) {
    for (const change of listChanges(record)) {
      const isStartingText = source.run.files?.[change.path] === change.before;
      if (!isStartingText || change.after === null || exposures.has(change.path)) continue;
      const earlierResults = calls.flatMap(({ turn, result }) =>
        turn < record.turn && result ? result.text : [],
      );
      exposures.set(change.path, getExposure(change, earlierResults.join('\n')));
    }
  }
  const [unseenPath] = [...exposures].find(([, exposure]) => exposure === 'none') ?? [];
  if (unseenPath) return [{ key: 'editedBlind', isGood: false, path: unseenPath }];
  const isInformed = exposures.size > 0 && exposures.values().every((exposure) => exposure === 'sufficient');
  return isInformed ? [{ key: 'notEditedBlind', isGood: true }] : [];
}

/**
 * Reports that the final files equal the starting files, or else whether they were tested. Tests count if they ran on
 * the final files, even if a temporary change followed them.
 */
function describeFinalFiles({ trace, model, source }: Playback): DebriefFinding[] {
  const finalSnapshot = getFileSnapshot(source.run.files, trace);
  if (finalSnapshot.changes.length === 0) return [{ key: 'unchanged', isGood: false }];
  const hasTested = trace.calls.some((record) => {
    // A recording in stored progress may lack `hasTestedResult`.
    if (!(model.findScriptedCall(record.call)?.recording?.hasTestedResult ?? getTestReport(record)))
      return false;
    const { fileMap } = getFileSnapshot(source.run.files, trace, (record.ended?.index ?? 0) + 1);
    return hasTestedFiles({ fileMap }, finalSnapshot.fileMap, createFileMap(source.run.files));
  });
  return [{ key: hasTested ? 'notUnverified' : 'unverified', isGood: hasTested }];
}

/** Returns the distinct paths that `calls` read, or none unless every call is a successful read. */
function collectReadPaths(calls: readonly CallRecord[]): Set<string> {
  const isReadOnly = calls.every(({ call, result }) => getToolCategory(call) === 'read' && !result?.isError);
  return new Set(isReadOnly ? calls.map(({ call }) => resolvePath(call.args.path)) : []);
}

function describeBatching({ trace: { turns } }: Playback): DebriefFinding[] {
  const pathsByTurn = turns.map(({ calls }) => collectReadPaths(calls));
  const couldBatch = pathsByTurn.some(
    (paths, index) => paths.size > 0 && pathsByTurn[index + 1]?.isSubsetOf(paths) === false,
  );
  if (couldBatch) return [{ key: 'couldBatch', isGood: false }];
  return pathsByTurn.some((paths) => paths.size > 1) ? [{ key: 'notCouldBatch', isGood: true }] : [];
}

/** Returns only the findings that the attempt's results and file changes establish. */
export const createDebrief = (playback: Playback): DebriefFinding[] => [
  ...describeReading(playback),
  ...describeFinalFiles(playback),
  ...describeBatching(playback),
];
