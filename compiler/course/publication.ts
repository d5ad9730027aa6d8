import type { LoadedRun } from '../resources/runs/run-loader.ts';
import { getWorkspaceDirectory } from '../resources/runs/workspace.ts';
import type { CompiledOutlineEntry } from './compile-lessons.ts';
import type { SourceLocation } from '../diagnostics/diagnostics.ts';
import type { CourseResources } from '../resources/course-resources.ts';
import type { LessonMetadata } from '../lesson/context.ts';

/** The optional log that `/replay/` offers as a sample. */
export const SAMPLE_LOG = 'sample-log.jsonl';

/** A course file whose content reaches the site. */
export interface PublishedSource {
  file: string;
  /** Set if only a part of `file` may be published: the compiled lesson that contains that part. */
  containingCode?: string;
  /** Set if `file` is published whatever its encoding. */
  isCopied?: boolean;
}

/** Returns the files that are published as downloads or images. */
export function listCopiedFiles(assets: LessonMetadata['assets']): PublishedSource[] {
  const files = Object.values(assets).flatMap((asset) => ('from' in asset ? asset.from : []));
  return files.map((file) => ({ file, isCopied: true }));
}

function listRunSources(
  { yaml, workspace, baseRun, extendedRun, agentFile }: LoadedRun,
  resources: CourseResources,
): string[] {
  const ownFiles = agentFile ? [yaml.file, agentFile] : [yaml.file];
  if (extendedRun) ownFiles.push(...listRunSources(extendedRun, resources));
  if (baseRun) return [...ownFiles, ...listRunSources(baseRun, resources)];
  if (workspace === undefined) return ownFiles;
  return [
    ...ownFiles,
    ...resources.directory.listFilesRecursively(getWorkspaceDirectory(resources.directory, workspace)),
  ];
}

/**
 * Decides what a build publishes: the lessons that are not drafts, the resources that their widgets use, and
 * `embeddedRuns`, which `course.yaml` lists. The translated runs that `listEmbeds` resolves are published too.
 */
export function planPublication<Embeds>(
  lessons: CompiledOutlineEntry[],
  resourceFilesByLesson: Map<CompiledOutlineEntry, Set<string>>,
  embeddedRuns: { name: string; location: SourceLocation }[],
  listEmbeds: (runNames: string[]) => Embeds,
  resources: CourseResources,
) {
  const publishedLessons = lessons.filter(({ data }) => !data.draft);
  const resourceFiles = new Set([
    ...publishedLessons.flatMap((lesson) => [...(resourceFilesByLesson.get(lesson) ?? [])]),
    ...resources.directory.trackUsedFiles(() =>
      embeddedRuns.map(({ name, location }) => resources.resolveRun(name, location)),
    ).usedFiles,
  ]);
  const listRunNames = () =>
    [...resources.runLoader.runFiles.files].flatMap(([name, file]) => (resourceFiles.has(file) ? name : []));
  const runNames = new Set(listRunNames());
  const { result: translatedEmbeds, usedFiles } = resources.directory.trackUsedFiles(() =>
    listEmbeds([...runNames]),
  );
  for (const file of usedFiles) resourceFiles.add(file);
  const sourceRunNames = new Set(listRunNames());

  const wholeFiles = new Set([
    ...resourceFiles,
    ...[...sourceRunNames].flatMap((name) => {
      const loaded = resources.runLoader.loadRun(name);
      return loaded ? listRunSources(loaded, resources) : [];
    }),
    ...publishedLessons.flatMap(({ file, partials }) => [file, ...partials]),
    ...resources.directory
      .listEntries('')
      .filter((file) => file === SAMPLE_LOG || /^(course|glossary)(\.[\w-]+)?\.ya?ml$/i.test(file)),
  ]);
  const dependencies = publishedLessons.flatMap(({ dependencies, code, assets }) => {
    const bundles = Object.values(assets).flatMap((asset) => ('text' in asset ? asset.text : []));
    return dependencies
      .filter(([kind, path]) => kind === 'fingerprint' && !path.split('/').includes('node_modules'))
      .map(([, file]) => ({ file, containingCode: [code, ...bundles].join('\n') }));
  });
  const sources: PublishedSource[] = [...[...wholeFiles].map((file) => ({ file })), ...dependencies];
  return { runNames, sourceRunNames, translatedEmbeds, sources };
}
