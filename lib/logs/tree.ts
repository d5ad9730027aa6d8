import type { LogEntry } from './entry.ts';

type LogErrorReason =
  | 'tooLarge'
  | 'notALog'
  | 'notUtf8'
  | 'compressed'
  | 'archive'
  | 'damagedArchive'
  | 'database'
  | 'blank'
  | 'damaged'
  | 'empty'
  | 'cycle';

/** A log cannot be opened. `reason` is an interface string key. */
export class LogError extends Error {
  readonly reason: LogErrorReason;
  readonly line;

  constructor(reason: LogErrorReason, line = 0) {
    super(reason);
    this.reason = reason;
    this.line = line;
  }
}

export interface Branch {
  leaf: LogEntry;
  turnCount: number;
  lastUserText: string;
}

export interface EntryTree {
  /** The active branch, followed by the others from newest to oldest. */
  branches: Branch[];
  parents: Map<LogEntry, LogEntry | undefined>;
  /** The lines whose parent is missing, and that were attached to the previous entry. */
  reparentedLines: number[];
}

export function buildEntryTree(entries: LogEntry[]): EntryTree {
  const byId = new Map(entries.toReversed().map((entry) => [entry.id, entry]));
  const parents: EntryTree['parents'] = new Map();
  const rejoined: number[] = [];
  entries.forEach((entry, index) => {
    const declaredParent = typeof entry.parentId === 'string' ? byId.get(entry.parentId) : undefined;
    // Otherwise a damaged line would disconnect every entry before it.
    if (typeof entry.parentId === 'string' && !declaredParent && index > 0) rejoined.push(entry.line);
    parents.set(entry, entry.parentId === null ? undefined : (declaredParent ?? entries[index - 1]));
  });

  const branches = new Map<LogEntry, Branch>();
  for (const entry of entries) {
    const unvisited = new Set<LogEntry>();
    let ancestor: LogEntry | undefined = entry;
    for (; ancestor && !branches.has(ancestor); ancestor = parents.get(ancestor)) {
      if (unvisited.has(ancestor)) throw new LogError('cycle', ancestor.line);
      unvisited.add(ancestor);
    }
    let { turnCount, lastUserText } = (ancestor && branches.get(ancestor)) ?? {
      turnCount: 0,
      lastUserText: '',
    };
    for (const leaf of [...unvisited].reverse()) {
      if (leaf.kind === 'assistant') turnCount++;
      if (leaf.kind === 'user') lastUserText = leaf.text;
      branches.set(leaf, { leaf, turnCount, lastUserText });
    }
  }

  const parentEntries = new Set(parents.values());
  const leaves = entries.filter((entry) => entry === entries.at(-1) || !parentEntries.has(entry)).reverse();
  return { branches: leaves.flatMap((leaf) => branches.get(leaf) ?? []), parents, reparentedLines: rejoined };
}

/** Returns the entries from the root to the branch's leaf. */
export function getBranchEntries({ parents }: EntryTree, { leaf }: Branch): LogEntry[] {
  const entries: LogEntry[] = [];
  for (let entry: LogEntry | undefined = leaf; entry; entry = parents.get(entry)) entries.push(entry);
  return entries.reverse();
}
