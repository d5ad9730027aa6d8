import { cpSync, existsSync, globSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isObject } from '#lib/json.ts';
import { parseRecords, redactLog } from './redact.ts';
import type { Truth } from './scenarios.ts';

export const RECORDINGS_DIRECTORY = join(import.meta.dirname, 'fixtures');

/** Returns the log of each recording, without its subagents' logs, as a path such as `codex/fix.jsonl`. */
export const listLogs = (directory: string) =>
  globSync('*/*.truth.json', { cwd: directory })
    .map((name) => listFiles(directory, name)[0]!)
    .toSorted();

/** Returns the files of the recording whose truth file is `truthName`. All paths are relative to `directory`. */
function listFiles(directory: string, truthName: string): string[] {
  const { files }: Truth = JSON.parse(readFileSync(join(directory, truthName), 'utf8'));
  return (
    files?.map((file) => join(dirname(truthName), file)) ??
    globSync(truthName.replace('.truth.json', '.{json,jsonl}'), { cwd: directory })
  );
}

export const getTruthPath = (logPath: string) =>
  `${existsSync(`${dirname(logPath)}.truth.json`) ? dirname(logPath) : logPath.replace(/\.\w+$/, '')}.truth.json`;
export const readTruth = (logPath: string): Truth => JSON.parse(readFileSync(getTruthPath(logPath), 'utf8'));

/** Returns the token totals of the log `name` when it is opened without the recording's other files. */
export function getExpectedUsage(name: string) {
  const {
    responses,
    summaryResponses = [],
    subagentResponses = [],
    files,
  } = readTruth(join(RECORDINGS_DIRECTORY, name));
  const loggedResponses = [
    ...responses,
    // Claude Code logs no response for a summary.
    ...(name.startsWith('claude-code') ? [] : summaryResponses),
    // A subagent that has no file is in its parent's log.
    ...(files ? [] : subagentResponses),
  ];
  const sumTokens = (field: 'inputTokens' | 'outputTokens') =>
    loggedResponses.reduce((sum, response) => sum + response[field], 0);
  return { inputTokens: sumTokens('inputTokens'), outputTokens: sumTokens('outputTokens') };
}

/** Returns the path of every field, with the `type` of each object on it, such as `(event_msg).payload(token_count).info`. */
function collectFieldPaths(logPath: string): Set<string> {
  const paths = new Set<string>();
  function visitValue(value: unknown, path: string) {
    if (Array.isArray(value)) for (const item of value) visitValue(item, `${path}[]`);
    else if (!isObject(value)) paths.add(path);
    else {
      const prefix = typeof value.type === 'string' ? `${path}(${value.type})` : path;
      // A numeric key, such as a process id, differs between runs.
      for (const [key, member] of Object.entries(value))
        visitValue(member, `${prefix}.${key.replace(/^\d+$/, '*')}`);
    }
  }
  for (const record of parseRecords(readFileSync(logPath, 'utf8'), logPath)) visitValue(record, '');
  return paths;
}

/** Redacts the recordings in `directory`, replaces the stored ones with them, and prints the fields that changed. */
export function storeRecordings(directory: string) {
  for (const truthName of globSync('*/*.truth.json', { cwd: directory }).toSorted()) {
    const isStored = existsSync(join(RECORDINGS_DIRECTORY, truthName));
    const [oldFiles, newFiles] = [
      isStored ? listFiles(RECORDINGS_DIRECTORY, truthName) : [],
      listFiles(directory, truthName),
    ];
    for (const path of newFiles.map((file) => join(directory, file)))
      writeFileSync(path, redactLog(readFileSync(path, 'utf8'), path));
    const [oldPath, newPath] = [
      oldFiles[0] && join(RECORDINGS_DIRECTORY, oldFiles[0]),
      join(directory, newFiles[0]!),
    ];
    console.log(
      `${newFiles[0]}: ${oldPath ? readTruth(oldPath).version : 'none'} -> ${readTruth(newPath).version}`,
    );
    if (oldPath) {
      const [oldFields, newFields] = [collectFieldPaths(oldPath), collectFieldPaths(newPath)];
      for (const field of oldFields.difference(newFields)) console.log(`  - ${field}`);
      for (const field of newFields.difference(oldFields)) console.log(`  + ${field}`);
    }
    for (const file of oldFiles) rmSync(join(RECORDINGS_DIRECTORY, file));
    for (const file of [truthName, ...newFiles])
      cpSync(join(directory, file), join(RECORDINGS_DIRECTORY, file));
  }
}
