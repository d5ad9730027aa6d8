import { isScalar } from 'yaml';
import { z } from 'zod';
import { Playback } from '#machines/playback/playback.ts';
import { getAgentDefinition } from '#machines/simulation/agents.ts';
import { getGoalId, type CustomAgent, type RunScript } from '#machines/types/run-script.ts';
import type { Files } from '#machines/types/events.ts';
import { getFileSnapshot } from '#machines/trace/file-snapshots.ts';
import type { CourseDirectory } from '../../fs/course-directory.ts';
import { findNameIgnoringCase } from '../../fs/names.ts';
import type { DiagnosticCollector } from '../../diagnostics/diagnostics.ts';
import { normalizeEntryName, YamlCollection } from '../../yaml/yaml-collection.ts';
import type { YamlFile } from '../../yaml/yaml-file.ts';
import { extendRunFile } from './extension.ts';
import { agentSchema, runSchema, type RunFile } from './schema.ts';
import { createRunScript, type CallSource } from './script.ts';
import { getOriginalName, isTextOnly, listCompactionTurns, listMismatches } from './translation.ts';
import { explainExcludedFile, readWorkspace } from './workspace.ts';

export interface LoadedRun {
  run: RunScript;
  yaml: YamlFile;
  /** The file's data, with the keys that it inherits from `extendedRun`. */
  file: RunFile;
  extendedRun?: LoadedRun;
  sources: CallSource[];
  workspace?: string;
  baseRun?: LoadedRun;
  agentFile?: string;
  /** Returns why `path` exists in the workspace directory but not in `run.files`, or `undefined`. */
  explainExcludedFile: (path: string) => { message: string; hint: string } | undefined;
}

type InitialState = Pick<LoadedRun, 'workspace' | 'baseRun'> & { files?: Files };

/** Loads and memoizes runs, with their workspaces, agents and base runs. */
export class RunLoader {
  readonly runFiles: YamlCollection;
  readonly agentFiles: YamlCollection;
  #runs = new Map<string, LoadedRun | undefined>();
  #agents = new Map<string, CustomAgent | undefined>();
  #workspaces = new Map<string, Files | undefined>();
  #finalFiles = new Map<string, Files>();
  #loadingStack: string[] = [];
  readonly #directory: CourseDirectory;
  readonly #diagnostics: DiagnosticCollector;

  constructor(directory: CourseDirectory, diagnostics: DiagnosticCollector) {
    this.#directory = directory;
    this.#diagnostics = diagnostics;
    this.runFiles = new YamlCollection(directory, 'run', diagnostics);
    this.agentFiles = new YamlCollection(directory, 'agent', diagnostics);
  }

  /** Returns every run that loads without errors. */
  loadAllRuns(): LoadedRun[] {
    return [...this.runFiles.files.keys()].flatMap((name) => this.loadRun(name) ?? []);
  }

  loadRun(name: string): LoadedRun | undefined {
    return this.#runs.getOrInsertComputed(name, () => {
      this.#loadingStack.push(name);
      const loaded = this.#parseRun(name);
      this.#loadingStack.pop();
      return loaded;
    });
  }

  #parseRun(name: string): LoadedRun | undefined {
    const yaml = this.runFiles.readFile(name);
    if (!yaml) return undefined;
    const { node, isExactMatch } = yaml.findNode(['extends']);
    const declaredName = isExactMatch && isScalar(node) && node.value !== null ? node.source : undefined;
    const originalName = normalizeEntryName(getOriginalName(yaml.file) ?? name);
    const isTranslation =
      originalName !== name &&
      this.runFiles.files.has(originalName) &&
      normalizeEntryName(declaredName ?? originalName) === originalName;
    const translation = isTranslation ? yaml.parse(z.unknown()) : {};
    if (translation === undefined) return undefined;
    const isTextOverride = isTranslation && isTextOnly(translation);
    const extendedName = isTextOverride ? originalName : declaredName;
    const extendedRun = extendedName ? this.#loadDependency('extends', extendedName, yaml) : undefined;
    if (extendedName && !extendedRun) return undefined;
    const original = isTextOverride ? extendedRun : undefined;
    const mismatches = original ? listMismatches(original.file, translation, original.yaml.file) : [];
    // An explicit `extends` may add and omit items, so its mismatches can be deliberate.
    const report = yaml[declaredName ? 'addWarning' : 'addError'].bind(yaml);
    for (const { path, message, hint } of mismatches) report(path, message, hint);
    if (mismatches.length > 0 && !declaredName) return undefined;
    const file = yaml.parse(
      z.preprocess((data) => (extendedRun ? extendRunFile(extendedRun.file, data) : data), runSchema),
    );
    if (!file) return undefined;
    const initialState = this.#resolveInitialState(file, yaml);
    const agentName = file.agent && this.agentFiles.resolveName(file.agent, yaml.getLocation(['agent']));
    const agent = agentName ? this.#loadAgent(agentName) : undefined;
    if (!initialState || (file.agent && !agent)) return undefined;
    const { script, sources } = createRunScript(file);
    const { files, ...origin } = initialState;
    const run = { name, ...script, files, agent };
    if (original && mismatches.length === 0) {
      run.goals = run.goals.map((goal, index) => ({
        ...goal,
        id: getGoalId(original.run.goals[index] ?? goal),
      }));
      const [actual, expected] = [run, original.run].map((one) => listCompactionTurns(one).join(', '));
      if (actual !== expected)
        report(
          ['compaction'],
          `This translation compacts after turns [${actual}], but ${original.yaml.file} after [${expected}].`,
          'Its text has a different token count. Set "window" under "compaction" here, so that they agree.',
        );
    }
    return {
      run,
      yaml,
      file,
      extendedRun,
      sources,
      ...origin,
      agentFile: agentName && this.agentFiles.files.get(agentName),
      explainExcludedFile: (path) =>
        origin.workspace === undefined
          ? undefined
          : explainExcludedFile(this.#directory, origin.workspace, path),
    };
  }

  #loadAgent(name: string) {
    return this.#agents.getOrInsertComputed(name, (): CustomAgent | undefined => {
      const file = this.agentFiles.readFile(name)?.parse(agentSchema);
      return file && { systemPrompt: file.system, facts: file.facts };
    });
  }

  #resolveInitialState({ workspace, after }: RunFile, yaml: YamlFile): InitialState | undefined {
    if (after === undefined) {
      if (workspace === undefined) return {};
      const read = () =>
        readWorkspace(this.#directory, workspace, yaml.getLocation(['workspace']), this.#diagnostics);
      // A failure is not cached, so that it is reported for every run that references the workspace.
      const files = this.#workspaces.get(workspace) ?? read();
      this.#workspaces.set(workspace, files);
      return files && { workspace, files };
    }
    const baseRun = this.#loadBaseRun(after, yaml);
    if (!baseRun) return undefined;
    if (workspace !== undefined && !findNameIgnoringCase([baseRun.workspace ?? ''], workspace)) {
      const message = `"${after}" does not use the workspace "${workspace}".`;
      return yaml.addError(
        ['workspace'],
        message,
        'Remove "workspace": a run inherits it from its "after" run.',
      );
    }
    const files = this.#finalFiles.getOrInsertComputed(baseRun.run.name, () => {
      const { trace } = new Playback(
        { run: baseRun.run, agent: getAgentDefinition(baseRun.run) },
        { mode: 'parallel' },
      );
      return Object.fromEntries(getFileSnapshot(baseRun.run.files, trace).fileMap);
    });
    return { workspace: baseRun.workspace, baseRun, files };
  }

  /** Loads the run `rawName`, which is the value of `key` in `yaml`. */
  #loadDependency(key: 'after' | 'extends', rawName: string, yaml: YamlFile): LoadedRun | undefined {
    const location = yaml.getLocation([key]);
    const name = this.runFiles.resolveName(rawName, location);
    if (name === undefined) return undefined;
    if (this.#loadingStack.includes(name)) {
      const cyclePath = [...this.#loadingStack.slice(this.#loadingStack.indexOf(name)), name].join(' → ');
      return this.#diagnostics.addError(
        location,
        `Circular "${key}" dependency: ${cyclePath}.`,
        key === 'after' ? 'Start one of them from a workspace.' : 'Remove "extends" from one of them.',
      );
    }
    return this.loadRun(name);
  }

  #loadBaseRun(rawName: string, yaml: YamlFile): LoadedRun | undefined {
    const baseRun = this.#loadDependency('after', rawName, yaml);
    if (!baseRun || (baseRun.workspace && !baseRun.run.repeat)) return baseRun;
    const message = `"${rawName}" has no final workspace to start from.`;
    return yaml.addError(['after'], message, 'Use a run that has a workspace and no "repeat".');
  }
}
