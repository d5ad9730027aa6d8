import { Playback } from '#machines/playback/playback.ts';
import { getAgentDefinition } from '#machines/simulation/agents.ts';
import { isShellCall, PI_TOOLS } from '#machines/tools/registry.ts';
import type { Recording } from '#machines/types/run-script.ts';
import type { CourseDirectory } from '../fs/course-directory.ts';
import { DiagnosticCollector } from '../diagnostics/diagnostics.ts';
import { readSettings } from '../resources/settings.ts';
import { CourseResources } from '../resources/course-resources.ts';
import { findCallSource, validatePaths, validateRun, generateBranches } from '../resources/runs/validate.ts';
import type { ToolCall } from '#machines/types/events.ts';
import { COMMAND_TIMEOUT_SECONDS } from '#workers/shell/protocol.ts';
import type { CallSource } from '../resources/runs/script.ts';
import { isInheritedCall } from '../resources/runs/extension.ts';
import type { LoadedRun } from '../resources/runs/run-loader.ts';
import { getWorkspaceDirectory } from '../resources/runs/workspace.ts';
import { LearnerRuntime } from '../runtime/learner-runtime.ts';
import { verifyExercises } from './exercises.ts';
import { maskCredentials } from './masking.ts';
import { getRawRecording } from '../resources/runs/script.ts';
import { findOutputMismatch, listComparedLines } from './output.ts';
import { writeRecordings } from './recording-writer.ts';
import { WorkspaceSnapshotStore, type WorkspaceSnapshot } from './snapshot-store.ts';
import { verifyLevels } from './levels.ts';

export interface VerifyOptions {
  update?: boolean;
  timeoutSeconds: number;
  onRun?: (name: string) => void;
}

/** An update can change which branches exist and what a merge key supplies, so it may need another pass. */
const MAX_UPDATE_PASSES = 5;

/** The text that the author wrote for a run: its starting files and the arguments of its calls. */
function collectAuthoredText({ run, sources }: LoadedRun): string {
  const callTexts = sources.flatMap(({ entry: { bash, content, edits = [] } }) => [
    bash,
    content,
    ...edits.map(({ newText }) => newText),
  ]);
  return [...Object.values(run.files ?? {}), ...callTexts].join('\n');
}

/** Describes the difference between a recording and the actual result, or returns `undefined` if they match. */
function describeMismatch(recorded: Recording | undefined, actual: Recording): string | undefined {
  if (!recorded) return 'This command has no recorded output.';
  if (recorded.exitCode !== actual.exitCode) {
    return `The recorded exit status is ${recorded.exitCode}, but the command exits with ${actual.exitCode}: ${listComparedLines(actual.output).at(-1) ?? 'no output'}`;
  }
  const mismatch = findOutputMismatch(recorded.output, actual.output);
  const quoteLine = (line?: string) => (line === undefined ? 'nothing more' : `"${line}"`);
  if (mismatch)
    return `The recording has ${quoteLine(mismatch.recorded)} where the command prints ${quoteLine(mismatch.actual)}.`;
  const path = Object.keys({ ...recorded.changes, ...actual.changes }).find(
    (changedPath) => recorded.changes?.[changedPath] !== actual.changes?.[changedPath],
  );
  return path && `What the command does to ${path} is not what "changes" records.`;
}

/** Replays one run's branches with real commands. */
class RunVerifier {
  /** The actual result of each mismatched call, keyed by its YAML node. An alias shares its anchor's node. */
  readonly staleRecordings = new Map<unknown, Recording>();
  #firstResults = new Map<unknown, Recording>();
  #maskedRecordings = new Map<Recording, Recording>();
  #authoredText: string;
  readonly #loaded: LoadedRun;
  readonly #directory: CourseDirectory;
  readonly #snapshotStore: WorkspaceSnapshotStore;
  readonly #diagnostics: DiagnosticCollector;

  constructor(
    loaded: LoadedRun,
    directory: CourseDirectory,
    snapshotStore: WorkspaceSnapshotStore,
    diagnostics: DiagnosticCollector,
  ) {
    this.#loaded = loaded;
    this.#directory = directory;
    this.#snapshotStore = snapshotStore;
    this.#diagnostics = diagnostics;
    this.#authoredText = collectAuthoredText(loaded);
  }

  async verifyBranches() {
    const start = await this.#start();
    for (const branch of start ? generateBranches(this.#loaded, this.#diagnostics) : [])
      await this.#play(branch, start);
  }

  async #start(): Promise<WorkspaceSnapshot | undefined> {
    const { baseRun, workspace, run } = this.#loaded;
    if (!baseRun)
      return this.#snapshotStore.createSnapshot(
        workspace === undefined
          ? undefined
          : { course: this.#directory, path: getWorkspaceDirectory(this.#directory, workspace) },
        run.files,
      );
    // Errors in the preceding run are reported when that run is verified.
    const baseVerifier = new RunVerifier(
      baseRun,
      this.#directory,
      this.#snapshotStore,
      new DiagnosticCollector(),
    );
    return baseVerifier.#play(
      new Playback({ run: baseRun.run, agent: getAgentDefinition(baseRun.run) }, { mode: 'parallel' }),
      await baseVerifier.#start(),
    );
  }

  async #play(
    playback: Playback,
    start: WorkspaceSnapshot | undefined,
  ): Promise<WorkspaceSnapshot | undefined> {
    const { trace } = playback;
    let snapshot = start;
    // Calls take effect in the order that they end.
    for (const event of trace.events) {
      if (!snapshot || event.type !== 'tool_end' || event.result.cause) continue;
      const { call } = trace.getCall(event.id);
      const { tool, args } = call;
      if (isShellCall(call))
        snapshot = await this.#command(snapshot, call, findCallSource(this.#loaded, playback, call));
      else {
        const changes = PI_TOOLS.get(tool)?.execute(args, snapshot.fileMap).changes;
        if (changes) snapshot = this.#snapshotStore.applyChanges(snapshot, changes);
      }
    }
    return snapshot;
  }

  async #command(
    snapshot: WorkspaceSnapshot,
    { args }: ToolCall,
    source?: CallSource,
  ): Promise<WorkspaceSnapshot | undefined> {
    const { yaml, extendedRun } = this.#loaded;
    const location = yaml.getLocation(source?.path ?? []);
    if (!source || source.call.args.command !== args.command)
      return this.#diagnostics.addError(
        location,
        'A command that contains {n} has no single output to record.',
        'Remove {n}.',
      );
    const outcome = await this.#snapshotStore.runCommand(snapshot, String(args.command));
    if ('stopped' in outcome) {
      if (outcome.stopped === 'output')
        return this.#diagnostics.addError(
          location,
          'The output of this command exceeds the limit of 1,000,000 characters.',
          'Make it print less.',
        );
      return this.#diagnostics.addError(
        location,
        `Command \`${String(args.command)}\` timed out after ${this.#snapshotStore.timeoutSeconds} s.`,
        'Make it faster, or increase --timeout.',
      );
    }
    const actual =
      this.#maskedRecordings.get(outcome.recording) ??
      (await maskCredentials(outcome.recording, this.#authoredText));
    this.#maskedRecordings.set(outcome.recording, actual);
    const { node, isExactMatch: isCallNode } = yaml.findNode(source.path);
    // A call in a turn that a merge key supplies has no node of its own.
    const callKey = isCallNode ? node : source;
    const first = this.#firstResults.get(callKey) ?? actual;
    this.#firstResults.set(callKey, first);
    const message = describeMismatch(getRawRecording(source.entry), actual);
    if (/No module named pytest|python3?: command not found/.test(actual.output)) {
      return this.#diagnostics.addError(
        location,
        'This command needs Python 3 and pytest.',
        'Install Python, then run "python3 -m pip install pytest".',
      );
    } else if (describeMismatch(first, actual)) {
      this.#diagnostics.addError(
        location,
        'This call gives different results on different branches or passes.',
        'Give each its own copy of the call.',
      );
    } else if (message && extendedRun && isInheritedCall(yaml, source.path)) {
      this.#diagnostics.addError(
        location,
        message,
        `This call is inherited from ${extendedRun.yaml.file}. Update it there, or write the whole call here.`,
      );
    } else if (message) {
      this.staleRecordings.set(callKey, actual);
      this.#diagnostics.addError(
        location,
        message,
        'If the real result is the one you want, run "npx --no turn-by-turn verify --update".',
      );
    }
    return outcome.state;
  }
}

/** Checks every recorded result of a course's authored runs. This is the only code that executes a run's commands. */
export async function verifyCourse(
  directory: CourseDirectory,
  { update, timeoutSeconds, onRun }: VerifyOptions,
) {
  const settingsProblems = new DiagnosticCollector();
  const { verifyEnv } = readSettings(directory, settingsProblems).settings;
  const snapshotStore = new WorkspaceSnapshotStore(timeoutSeconds, verifyEnv);
  const runtime = new LearnerRuntime(Math.min(timeoutSeconds, COMMAND_TIMEOUT_SECONDS));
  const dispose = () => snapshotStore.dispose();
  process.once('exit', dispose);
  let recordedCount = 0;
  try {
    // After an update, the files are verified again against the cached command results.
    for (let pass = 1; ; pass++) {
      const diagnostics = new DiagnosticCollector();
      diagnostics.add(...settingsProblems.all);
      const resources = new CourseResources(directory, diagnostics);
      const runs = resources.runLoader
        .loadAllRuns()
        .filter(({ run }) => run.origin === 'authored' && !run.agent);
      const before = recordedCount;
      const unsafe = new DiagnosticCollector();
      for (const loaded of runs) validatePaths(loaded, unsafe);
      diagnostics.add(...unsafe.all);
      for (const loaded of unsafe.all.length > 0 ? [] : runs) {
        if (pass === 1) onRun?.(loaded.run.name);
        const verifier = new RunVerifier(loaded, directory, snapshotStore, diagnostics);
        await verifier.verifyBranches();
        if (verifier.staleRecordings.size === 0) validateRun(loaded, diagnostics);
        else if (update && pass <= MAX_UPDATE_PASSES) {
          writeRecordings(directory.toAbsolutePath(loaded.yaml.file), loaded.yaml, verifier.staleRecordings);
          recordedCount += verifier.staleRecordings.size;
        }
      }
      if (recordedCount > before) continue;
      const exerciseCount = unsafe.all.length === 0 ? await verifyExercises(resources, runtime) : 0;
      const levelCount = await verifyLevels(resources, runtime);
      const { commandCount } = snapshotStore;
      return { diagnostics, runCount: runs.length, commandCount, recordedCount, exerciseCount, levelCount };
    }
  } finally {
    process.off('exit', dispose);
    dispose();
    await runtime.terminate();
  }
}
