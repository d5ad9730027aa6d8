import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, isAbsolute, join } from 'node:path';
import type { Recording } from '#machines/types/run-script.ts';
import { computeChanges } from '#machines/types/file-map.ts';
import type { FileChange } from '#machines/types/events.ts';
import { CourseDirectory, hashContent, isPathWithin, decodeText } from '../fs/course-directory.ts';
import { createEnvironment, createHomeDirectory, type TemporaryDirectories } from './environment.ts';
import { createLocalValueMask } from './masking.ts';
import { normalizeOutput } from './output.ts';
import { runCommand } from './command-runner.ts';

/** An immutable snapshot of the workspace, home and temp directories at some point of a run. */
export interface WorkspaceSnapshot {
  snapshotPath: string;
  /** The files that a page would show. */
  fileMap: ReadonlyMap<string, string>;
}

export type CommandResult =
  { state: WorkspaceSnapshot; recording: Recording } | { stopped: 'time' | 'output' };

interface WorkspaceSource {
  course: CourseDirectory;
  /** Relative to `course`. */
  path: string;
}

const isDependencyDirectory = (path: string) =>
  ['node_modules', 'vendor'].includes(basename(path)) || existsSync(join(path, 'pyvenv.cfg'));

/**
 * Copies a workspace without its ignored files, which a command could print into a published recording. Installed
 * dependencies are copied. Symbolic links are followed, except the relative ones that `node_modules` needs as links.
 */
function copyWorkspace({ course, path }: WorkspaceSource, targetDirectory: string) {
  const dependencyDirectories: string[] = [];
  cpSync(course.toAbsolutePath(path), targetDirectory, {
    recursive: true,
    dereference: true,
    preserveTimestamps: true,
    filter(source, target) {
      if (source.endsWith('__pycache__')) return false;
      if (!dependencyDirectories.some((directory) => isPathWithin(directory, source))) {
        if (!isDependencyDirectory(source)) return !course.explainIgnoredPath(course.toRelativePath(source));
        dependencyDirectories.push(source);
      }
      const isPackageLink = target.includes('/node_modules/') && lstatSync(source).isSymbolicLink();
      if (!isPackageLink || isAbsolute(readlinkSync(source))) return true;
      symlinkSync(readlinkSync(source), target);
      return false;
    },
  });
}

/** Hashes the paths, modes and contents below `directory`. Removes sockets and FIFOs, which cannot be copied. */
function hashDirectory(directory: string): string {
  const entries = readdirSync(directory, { withFileTypes: true }).flatMap((entry) => {
    const path = join(directory, entry.name);
    if (entry.isSymbolicLink()) return `${entry.name} -> ${readlinkSync(path)}`;
    if (entry.isFile() || entry.isDirectory()) {
      const contentHash = entry.isFile() ? hashContent(readFileSync(path)) : hashDirectory(path);
      return `${entry.name} ${lstatSync(path).mode} ${contentHash}`;
    }
    rmSync(path);
    return [];
  });
  return hashContent(entries.sort().join('\n'));
}

/** The text files of a workspace, without build caches such as Cargo's `target`, which have a `CACHEDIR.TAG`. */
function readTextFiles(directory: string, writtenPaths: Set<string>): Map<string, string> {
  const copy = new CourseDirectory(directory);
  const isCacheDirectory = (path: string) => existsSync(join(directory, path, 'CACHEDIR.TAG'));
  const texts = [...copy.listFilesRecursively('', isCacheDirectory), ...writtenPaths].flatMap((path) => {
    const text =
      copy.getEntryType(path) === 'file' ? decodeText(readFileSync(copy.toAbsolutePath(path))) : undefined;
    return text === undefined ? [] : [[path.normalize('NFC'), text] as const];
  });
  return new Map(texts);
}

/** Temporary copies of workspaces. Branches that reach the same files share them, so each command runs there once. */
export class WorkspaceSnapshotStore {
  #root = realpathSync(mkdtempSync(join(tmpdir(), 'turn-by-turn-')));
  /** The state that the current call works on. It has the same path for every call. */
  #active = join(this.#root, 'active');
  #directories: TemporaryDirectories = {
    root: this.#root,
    workspace: join(this.#active, 'work'),
    home: join(this.#active, 'home'),
    temp: join(this.#active, 'tmp'),
  };
  #environment: Record<string, string | undefined>;
  #maskLocalValues: (text: string) => string;
  #snapshots = new Map<string, WorkspaceSnapshot>();
  #changedSnapshots = new Map<string, WorkspaceSnapshot>();
  /** Paths that the simulator has, even if they are hidden or match an ignore rule. */
  #writtenPaths = new Set<string>();
  #commandResults = new Map<string, CommandResult>();
  readonly timeoutSeconds: number;

  /** `variableNames` are the environment variables that commands inherit in addition to the built-in allowlist. */
  constructor(timeoutSeconds: number, variableNames: string[]) {
    this.timeoutSeconds = timeoutSeconds;
    const variables = Object.fromEntries(
      Object.entries(process.env).flatMap(([name, value = '']) =>
        variableNames.includes(name) ? [[name, value]] : [],
      ),
    );
    this.#environment = createEnvironment(this.#directories, variables);
    this.#maskLocalValues = createLocalValueMask(
      this.#directories,
      String(this.#environment.PATH),
      variables,
    );
  }

  /** The number of commands that were executed rather than read from the cache. */
  get commandCount() {
    return this.#commandResults.size;
  }

  /** A workspace with the simulator's line endings, plus the hidden and binary files that the simulator omits. */
  createSnapshot(
    workspace: WorkspaceSource | undefined,
    files: Record<string, string> = {},
  ): WorkspaceSnapshot {
    this.#writtenPaths.clear();
    createHomeDirectory(this.#directories.home);
    if (workspace) copyWorkspace(workspace, this.#directories.workspace);
    return this.#write(Object.entries(files).map(([path, after]) => ({ path, after })));
  }

  applyChanges(snapshot: WorkspaceSnapshot, changes: FileChange[]): WorkspaceSnapshot {
    const key = hashContent(JSON.stringify([snapshot.snapshotPath, changes]));
    const known = this.#changedSnapshots.get(key);
    if (known) return known;
    this.#restore(snapshot);
    const changed = this.#write(changes);
    this.#changedSnapshots.set(key, changed);
    return changed;
  }

  async runCommand(snapshot: WorkspaceSnapshot, command: string): Promise<CommandResult> {
    const key = JSON.stringify([snapshot.snapshotPath, command]);
    const outcome = this.#commandResults.get(key) ?? (await this.#run(snapshot, command));
    this.#commandResults.set(key, outcome);
    return outcome;
  }

  dispose() {
    rmSync(this.#root, { recursive: true, force: true });
  }

  #restore({ snapshotPath: directory }: WorkspaceSnapshot) {
    // Incremental compilers compare modification times.
    cpSync(directory, this.#active, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
  }

  async #run(before: WorkspaceSnapshot, command: string): Promise<CommandResult> {
    this.#restore(before);
    const finished = await runCommand(
      command,
      this.#directories.workspace,
      this.#environment,
      this.timeoutSeconds,
    );
    const snapshot = this.#commitSnapshot();
    if ('stopped' in finished) return finished;
    const changes = Object.entries(computeChanges(before.fileMap, snapshot.fileMap)).map(
      ([path, content]) => [path, content && this.#maskLocalValues(content)],
    );
    const output = normalizeOutput(this.#maskLocalValues(finished.output));
    return {
      state: snapshot,
      recording: { output, exitCode: finished.exit, changes: Object.fromEntries(changes) },
    };
  }

  #write(changes: Pick<FileChange, 'path' | 'after'>[]): WorkspaceSnapshot {
    for (const { path, after } of changes) {
      const target = join(this.#directories.workspace, path);
      this.#writtenPaths.add(path);
      const content = Buffer.from(after ?? '');
      mkdirSync(dirname(target), { recursive: true });
      if (!existsSync(target) || !content.equals(readFileSync(target))) writeFileSync(target, content);
    }
    return this.#commitSnapshot();
  }

  /** Moves the active directories to a snapshot that is named by the hash of their contents. */
  #commitSnapshot(): WorkspaceSnapshot {
    const { workspace, home, temp } = this.#directories;
    for (const directory of [workspace, home, temp]) mkdirSync(directory, { recursive: true });
    const snapshotPath = join(this.#root, hashDirectory(this.#active));
    const known = this.#snapshots.get(snapshotPath);
    if (known) {
      rmSync(this.#active, { recursive: true, force: true });
      return known;
    }
    renameSync(this.#active, snapshotPath);
    const snapshot = { snapshotPath, fileMap: readTextFiles(join(snapshotPath, 'work'), this.#writtenPaths) };
    this.#snapshots.set(snapshotPath, snapshot);
    return snapshot;
  }
}
