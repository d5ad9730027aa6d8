import { loadBranch, type LoadedLog } from '#lib/logs/load-branch.ts';
import { readLog } from '#lib/logs/read.ts';
import { LogError } from '#lib/logs/tree.ts';
import { Playback } from '#machines/playback/playback.ts';
import { getAgentDefinition } from '#machines/simulation/agents.ts';
import type { ExecutionMode } from '#machines/types/events.ts';
import { hasUnrecordedCommands, validateRun } from './runs/validate.ts';
import { RunLoader } from './runs/run-loader.ts';
import { buildHighlightIndex } from './runs/highlight-index.ts';
import type { HighlightedRun } from '#lib/widget-data.ts';
import type { Cache } from '../fs/cache.ts';
import type { CourseDirectory } from '../fs/course-directory.ts';
import { Glossary } from './glossary.ts';
import { DiagnosticCollector, type SourceLocation } from '../diagnostics/diagnostics.ts';
import { normalizeEntryName, readRootYaml, YamlCollection } from '../yaml/yaml-collection.ts';
import { shareGoalIds } from './shared-goal-ids.ts';
import { getNumberSeparators } from './languages.ts';

/** The runs, glossary, backlogs, exercises and levels that lessons can reference. */
export class CourseResources {
  /** The runs that have no errors. */
  readonly validRuns = new Map<string, HighlightedRun>();
  readonly runLoader: RunLoader;
  readonly backlogs: YamlCollection;
  readonly exercises: YamlCollection;
  readonly levels: YamlCollection;
  readonly directory: CourseDirectory;
  readonly diagnostics: DiagnosticCollector;
  /** The text of the published sample log. */
  sampleLogText?: string;
  /** Its active branch, after `loadSampleLog`. It is `undefined` if the log is missing or unreadable. */
  sampleLog?: LoadedLog;
  readonly #glossaries = new Map<string, Glossary>();
  readonly #defaultLanguage: string;
  #language?: string;

  constructor(directory: CourseDirectory, diagnostics: DiagnosticCollector, defaultLanguage = 'en') {
    this.#defaultLanguage = defaultLanguage;
    this.directory = directory;
    this.diagnostics = diagnostics;
    this.runLoader = new RunLoader(directory, diagnostics);
    this.backlogs = new YamlCollection(directory, 'backlog', diagnostics);
    this.exercises = new YamlCollection(directory, 'exercise', diagnostics);
    this.levels = new YamlCollection(directory, 'level', diagnostics);
  }

  /** Returns the glossary in `language`, or the default one if it has no translation. */
  getGlossary(language = this.#language ?? ''): Glossary {
    return this.#glossaries.getOrInsertComputed(language, () => {
      const yaml = readRootYaml(
        this.directory,
        language ? `glossary.${language}` : 'glossary',
        this.diagnostics,
      );
      return yaml || !language
        ? new Glossary(yaml, this.diagnostics, language || undefined)
        : this.getGlossary('');
    });
  }

  get separators() {
    return getNumberSeparators(this.#language ?? this.#defaultLanguage);
  }

  /** Calls `callback` while names resolve to their translations into `language`. */
  withLanguage<T>(language: string | undefined, callback: () => T): T {
    const setLanguage = (value?: string) => {
      this.#language = value;
      for (const collection of [this.runLoader.runFiles, this.backlogs, this.exercises, this.levels])
        collection.language = value;
    };
    setLanguage(language);
    try {
      return callback();
    } finally {
      setLanguage();
    }
  }

  async loadSampleLog() {
    if (this.sampleLog || this.sampleLogText === undefined) return;
    try {
      this.sampleLog = await loadBranch(await readLog(new Blob([this.sampleLogText])), 0, '', () => {});
    } catch (error) {
      if (!(error instanceof LogError)) throw error;
    }
  }

  async validateRuns(cache: Cache) {
    for (const loaded of this.runLoader.loadAllRuns()) {
      const { run, yaml } = loaded;
      const { diagnostics, highlightIndex } = await cache.getOrCompute(
        yaml.file,
        [yaml.text, run.files, run.agent, hasUnrecordedCommands(loaded)],
        async () => {
          const runDiagnostics = new DiagnosticCollector();
          const versions = validateRun(loaded, runDiagnostics);
          return { diagnostics: runDiagnostics.all, highlightIndex: await buildHighlightIndex(versions) };
        },
      );
      this.diagnostics.add(...diagnostics);
      if (diagnostics.length === 0) this.validRuns.set(run.name, { run, highlightIndex });
    }
  }

  /**
   * Returns `undefined` if the run is unknown, which is reported at `location`, or invalid, which is reported at its
   * file.
   */
  resolveRun(rawName: string, location: SourceLocation): HighlightedRun | undefined {
    const resolved = this.validRuns.get(this.runLoader.runFiles.resolveName(rawName, location) ?? '');
    const original = this.validRuns.get(normalizeEntryName(rawName));
    if (!resolved || !original || resolved === original) return resolved;
    return {
      ...resolved,
      run: shareGoalIds(original.run, resolved.run, this.runLoader.runFiles, this.diagnostics),
    };
  }

  simulateRun(
    rawName: string,
    location: SourceLocation,
    mode: ExecutionMode = 'parallel',
  ): (HighlightedRun & { playback: Playback }) | undefined {
    const highlightedRun = this.resolveRun(rawName, location);
    return (
      highlightedRun && {
        ...highlightedRun,
        playback: new Playback(
          { run: highlightedRun.run, agent: getAgentDefinition(highlightedRun.run) },
          { mode },
        ),
      }
    );
  }
}
