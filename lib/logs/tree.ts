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

const NO_PARENT = -1;

export function buildEntryTree(entries: LogEntry[]): EntryTree {
  const indexById = new Map<string | undefined, number>();
  if (entries.some(({ parentId }) => typeof parentId === 'string'))
    for (let index = entries.length - 1; index >= 0; index--) indexById.set(entries[index]?.id, index);
  const parents: EntryTree['parents'] = new Map();
  const reparentedLines: number[] = [];
  const parentIndexes = entries.map((entry, index) => {
    const { parentId } = entry;
    const declaredIndex = typeof parentId === 'string' ? indexById.get(parentId) : undefined;
    // Otherwise a damaged line would disconnect every entry before it.
    if (typeof parentId === 'string' && declaredIndex === undefined && index > 0)
      reparentedLines.push(entry.line);
    const parentIndex = parentId === null ? NO_PARENT : (declaredIndex ?? index - 1);
    parents.set(entry, parentIndex === NO_PARENT ? undefined : entries[parentIndex]);
    return parentIndex;
  });

  /** By entry index. `null` marks an entry whose ancestors are being visited. */
  const branches: (Branch | null | undefined)[] = entries.map(() => undefined);
  const hasChild = new Uint8Array(entries.length);
  const pendingIndexes: number[] = [];
  for (let startIndex = 0; startIndex < entries.length; startIndex++) {
    let index = startIndex;
    for (; index !== NO_PARENT && !branches[index]; index = parentIndexes[index] ?? NO_PARENT) {
      if (branches[index] === null) throw new LogError('cycle', entries[index]?.line);
      branches[index] = null;
      pendingIndexes.push(index);
    }
    while (pendingIndexes.length > 0) {
      const parentBranch = index === NO_PARENT ? undefined : branches[index];
      if (parentBranch) hasChild[index] = 1;
      index = pendingIndexes.pop() ?? 0;
      const leaf = entries[index];
      branches[index] = leaf && {
        leaf,
        turnCount: (parentBranch?.turnCount ?? 0) + (leaf.kind === 'assistant' ? 1 : 0),
        lastUserText: leaf.kind === 'user' ? leaf.text : (parentBranch?.lastUserText ?? ''),
      };
    }
  }

  const leafBranches = branches.filter((_, index) => index === entries.length - 1 || !hasChild[index]);
  return { branches: leafBranches.flatMap((branch) => branch ?? []).reverse(), parents, reparentedLines };
}

/** Returns the entries from the root to the branch's leaf. */
export function getBranchEntries({ parents }: EntryTree, { leaf }: Branch): LogEntry[] {
  const entries: LogEntry[] = [];
  for (let entry: LogEntry | undefined = leaf; entry; entry = parents.get(entry)) entries.push(entry);
  return entries.reverse();
}
