import type { LoadedRun } from '../resources/runs/run-loader.ts';
import { getWorkspaceDirectory } from '../resources/runs/workspace.ts';
import type { CompiledOutlineEntry } from './compile-lessons.ts';
import type { SourceLocation } from '../diagnostics/diagnostics.ts';
import type { CourseResources } from '../resources/course-resources.ts';

/** A course file whose content reaches the site. */
export interface PublishedSource {
  file: string;
  /** Set if only a part of `file` may be published: the compiled lesson that contains that part. */
  containingCode?: string;
}

function listRunSources(
  { yaml, workspace, baseRun, agentFile }: LoadedRun,
  resources: CourseResources,
): string[] {
  const ownFiles = agentFile ? [yaml.file, agentFile] : [yaml.file];
  if (baseRun) return [...ownFiles, ...listRunSources(baseRun, resources)];
  if (workspace === undefined) return ownFiles;
  return [
    ...ownFiles,
    ...resources.directory.listFilesRecursively(getWorkspaceDirectory(resources.directory, workspace)),
  ];
}

/**
 * Decides what a build publishes: the lessons that are not drafts, the resources that their widgets use, and
 * `embeddedRuns`, which `course.yaml` lists.
 */
export function planPublication(
  lessons: CompiledOutlineEntry[],
  resourceFilesByLesson: Map<CompiledOutlineEntry, Set<string>>,
  embeddedRuns: { name: string; location: SourceLocation }[],
  resources: CourseResources,
) {
  const publishedLessons = lessons.filter(({ data }) => !data.draft);
  const resourceFiles = new Set([
    ...publishedLessons.flatMap((lesson) => [...(resourceFilesByLesson.get(lesson) ?? [])]),
    ...resources.directory.trackUsedFiles(() =>
      embeddedRuns.map(({ name, location }) => resources.resolveRun(name, location)),
    ).usedFiles,
  ]);
  const runNames = new Set(
    [...resources.runLoader.runFiles.files].flatMap(([name, file]) => (resourceFiles.has(file) ? name : [])),
  );

  const wholeFiles = new Set([
    ...resourceFiles,
    ...[...runNames].flatMap((name) => {
      const loaded = resources.runLoader.loadRun(name);
      return loaded ? listRunSources(loaded, resources) : [];
    }),
    ...publishedLessons.flatMap(({ file, partials }) => [file, ...partials]),
    ...resources.directory
      .listEntries('')
      .filter((file) => /^(course|glossary)(\.[\w-]+)?\.ya?ml$/i.test(file)),
  ]);
  const dependencies = publishedLessons.flatMap(({ dependencies, code, assets }) => {
    const bundles = Object.values(assets).flatMap((asset) => ('text' in asset ? asset.text : []));
    return dependencies
      .filter(([kind, path]) => kind === 'fingerprint' && !path.split('/').includes('node_modules'))
      .map(([, file]) => ({ file, containingCode: [code, ...bundles].join('\n') }));
  });
  const sources: PublishedSource[] = [...[...wholeFiles].map((file) => ({ file })), ...dependencies];
  return { runNames, sources };
}
