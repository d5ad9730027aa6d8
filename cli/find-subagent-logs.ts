import { globSync, openAsBlob } from 'node:fs';
import { dirname, join } from 'node:path';
import { previewLog, type LogPreview } from '#lib/logs/preview.ts';
import type { Log } from '#lib/logs/read.ts';
import { indexSubagentLogs } from '#lib/logs/subagents/link.ts';
import { decompress, openLog } from './open-log.ts';

const DAY_MS = 86_400_000;
const MAX_SEARCHED_DAYS = 1000;

/** Indexes the subagents' logs among `paths`. The name of each `File` is its path. */
export async function indexLogFiles(paths: string[]) {
  const previews: LogPreview[] = [];
  for (const path of paths) {
    // A file that cannot be opened is not indexed, so its subagent is reported as omitted.
    const preview = await Promise.try(openAsBlob, path)
      .then((blob) => previewLog(new File([blob], path), decompress))
      .catch(() => undefined);
    if (preview) previews.push(preview);
  }
  return indexSubagentLogs(previews, ({ name }) => openLog(name));
}

/** Returns each date, as YYYY-MM-DD, on which `log` was being written in any time zone. */
function listDates(log: Log): string[] {
  const days = new Set<number>();
  for (const { writtenAtMs } of log.parents.keys())
    if (writtenAtMs) for (const offset of [-1, 0, 1]) days.add(Math.floor(writtenAtMs / DAY_MS) + offset);
  return [...days]
    .slice(0, MAX_SEARCHED_DAYS)
    .flatMap((day) => new Date(day * DAY_MS).toJSON()?.slice(0, 10) ?? []);
}

/** Indexes the logs where the agent keeps the subagents of `log`, whose file is at `path`. */
export function findSubagentLogs(path: string, log: Log) {
  const { links, subagentFormat } = log;
  // `links.id` becomes part of a glob pattern.
  const globs = /^[\w-]+$/.test(links.id ?? '')
    ? subagentFormat?.listGlobs(links, listDates(log))
    : undefined;
  const cwd = dirname(path);
  const paths = (globs ?? []).flatMap((glob) => globSync(glob, { cwd })).map((name) => join(cwd, name));
  return indexLogFiles([...new Set(paths)].sort());
}
