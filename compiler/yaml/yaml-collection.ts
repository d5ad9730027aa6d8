import { posix } from 'node:path';
import { BYTES_PER_MB, type CourseDirectory } from '../fs/course-directory.ts';
import { slugify } from '../fs/names.ts';
import {
  getFileStart,
  formatSuggestion,
  type SourceLocation,
  type DiagnosticCollector,
} from '../diagnostics/diagnostics.ts';
import { YamlFile } from './yaml-file.ts';

export const MAX_YAML_BYTES = 10 * BYTES_PER_MB;
export const isYamlFile = (file: string) => /\.ya?ml$/i.test(file);

/** Returns the collection key for a file name or a reference to one. */
export const normalizeEntryName = (rawName: string) => slugify(rawName.replace(/\.ya?ml$/i, ''));

export function readYaml(
  directory: CourseDirectory,
  file: string,
  diagnostics: DiagnosticCollector,
  location?: SourceLocation,
): YamlFile | undefined {
  const text = directory.readText(file, MAX_YAML_BYTES, diagnostics, location);
  return text === undefined ? undefined : new YamlFile(file, text, diagnostics);
}

/** Reads an optional root file such as `course.yaml`, matching its name in any case. */
export function readRootYaml(
  directory: CourseDirectory,
  name: string,
  diagnostics: DiagnosticCollector,
): YamlFile | undefined {
  const [file, duplicateFile] = directory
    .listEntries('')
    .filter(
      (one) => isYamlFile(one) && slugify(posix.parse(one).name).replaceAll('_', '-') === slugify(name),
    );
  if (duplicateFile)
    diagnostics.addError(getFileStart(duplicateFile), `This file duplicates ${file}.`, 'Remove one of them.');
  return file === undefined ? undefined : readYaml(directory, file, diagnostics);
}

type CollectionKind = 'run' | 'agent' | 'backlog' | 'exercise' | 'level';

/** The YAML files of one kind, such as runs, indexed by file name regardless of subdirectory. */
export class YamlCollection {
  readonly files = new Map<string, string>();
  /** If it is set, a name resolves to its translation, such as `fix.de.yaml`, where there is one. */
  language?: string;
  readonly #directory: CourseDirectory;
  readonly #kind: CollectionKind;
  readonly #diagnostics: DiagnosticCollector;

  constructor(directory: CourseDirectory, kind: CollectionKind, diagnostics: DiagnosticCollector) {
    this.#directory = directory;
    this.#kind = kind;
    this.#diagnostics = diagnostics;
    for (const file of directory.listFilesRecursively(`${kind}s`).filter(isYamlFile)) {
      const name = slugify(posix.parse(file).name);
      const duplicateFile = this.files.get(name);
      if (duplicateFile)
        diagnostics.addError(
          getFileStart(file),
          `This ${kind} and ${duplicateFile} are both named "${name}".`,
          'Rename one.',
        );
      else this.files.set(name, file);
    }
  }

  /** Returns the key for `rawName`, or reports an error at `location` and returns `undefined`. */
  resolveName(rawName: string, location: SourceLocation): string | undefined {
    const originalName = normalizeEntryName(rawName);
    const translationName = this.language && slugify(`${originalName}.${this.language}`);
    // `fix-it.yaml` has the same key as `fix.it.yaml`, but is not a translation.
    const isTranslated = translationName && /\.[\w-]+\.ya?ml$/i.test(this.files.get(translationName) ?? '');
    const name = isTranslated ? translationName : originalName;
    const file = this.files.get(name);
    if (file !== undefined) {
      this.#directory.markFileUsed(file);
      return name;
    }
    const ignored = this.#directory.explainIgnoredPath(`${this.#kind}s/${name}.yaml`);
    if (ignored) return this.#diagnostics.addError(location, ignored.message, ignored.hint);
    const hint = formatSuggestion(name, this.files.keys(), `Write it as ${this.#kind}s/${name}.yaml.`);
    return this.#diagnostics.addError(location, `There is no ${this.#kind} "${rawName}".`, hint);
  }

  readFile(name: string): YamlFile | undefined {
    const file = this.files.get(name);
    return file === undefined ? undefined : readYaml(this.#directory, file, this.#diagnostics);
  }
}
