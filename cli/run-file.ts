import { posix } from 'node:path';
import type { CourseDirectory } from '#compiler/fs/course-directory.ts';
import { SCHEMA_DIRECTORY } from '#compiler/resources/json-schemas.ts';
import { DiagnosticCollector, UserError } from '#compiler/diagnostics/diagnostics.ts';
import { MAX_YAML_BYTES, YamlCollection } from '#compiler/yaml/yaml-collection.ts';
import { serializeRunFile } from '#lib/run-file/serialize.ts';
import { createFiles, formatDisplayPath } from './paths.ts';

/**
 * Returns the path and the content of `<kind>s/<path>.yaml`, with a schema directive if the course has schemas.
 * Throws if a file of that `kind` has the same name.
 */
export function prepareYamlFile(
  directory: CourseDirectory,
  kind: 'run' | 'exercise' | 'level',
  path: string,
  yamlText: string,
) {
  const [name, file, schema] = [
    posix.basename(path),
    `${kind}s/${path}.yaml`,
    `${SCHEMA_DIRECTORY}/${kind}.json`,
  ];
  const duplicateFile = new YamlCollection(directory, kind, new DiagnosticCollector()).files.get(name);
  if (duplicateFile)
    throw new UserError(
      `${formatDisplayPath(directory.toAbsolutePath(duplicateFile))} exists already, so nothing was written. Choose another name.`,
    );
  const schemaDirective =
    directory.getEntryType(schema) === 'file'
      ? `# yaml-language-server: $schema=${posix.relative(posix.dirname(file), schema)}\n`
      : '';
  return [file, schemaDirective + yamlText] as const;
}

/** Creates `runs/<path>.yaml`. */
export function createRun(directory: CourseDirectory, path: string, run: object) {
  const [file, text] = prepareYamlFile(directory, 'run', path, serializeRunFile(run));
  if (Buffer.byteLength(text) > MAX_YAML_BYTES)
    throw new UserError(
      `This run is over the limit of ${MAX_YAML_BYTES / 2 ** 20} MB for a run file. Choose a shorter one.`,
    );
  createFiles(directory.root, [[file, text]], 'Choose another name.');
  console.log(`Show it in a lesson with: <Stepper run="${posix.basename(path)}" />`);
}
