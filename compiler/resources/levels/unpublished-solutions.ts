import { posix } from 'node:path';
import type { CourseResources } from '../course-resources.ts';
import { BUNDLED_FILES, readLevel, type LoadedLevel } from './read.ts';

const removeWhitespace = (code = '') => code.replace(/\s+/g, '');

/** A level and its translations, such as `loop.yaml` and `loop.de.yaml`, have the same base name. */
const getBaseName = ({ yaml }: LoadedLevel) =>
  posix
    .parse(yaml.file)
    .name.replace(/\.[a-z]{2,3}(-\w+)*$/i, '')
    .toLowerCase();

/**
 * Reports each unpublished solution that the site would contain in another level, in the
 * download or in `copiedFiles`, the files that lessons link to.
 */
export function checkUnpublishedSolutions(resources: CourseResources, copiedFiles: { file: string }[]) {
  const levels = [...resources.levels.files.keys()].flatMap((name) => readLevel(resources, name) ?? []);
  const unpublishedLevels = levels.filter(({ isSolutionPublished }) => !isSolutionPublished);
  if (unpublishedLevels.length === 0) return;
  const publishedFiles = [
    ...Object.values(BUNDLED_FILES)
      .flatMap((files) => Object.entries(files))
      .map(([name, code]) => ({ name: `the download's ${name}`, code: removeWhitespace(code) })),
    ...levels.flatMap(({ yaml, level: { starter, solution } }) =>
      [starter, solution]
        .flatMap(Object.values)
        .map((code) => ({ name: yaml.file, code: removeWhitespace(code) })),
    ),
  ];
  const publishedVersions = Map.groupBy(
    levels.filter(({ isSolutionPublished }) => isSolutionPublished),
    getBaseName,
  );
  for (const level of unpublishedLevels) {
    const solutions = Object.values(level.solution).map(removeWhitespace);
    if (copiedFiles.some(({ file }) => file === level.yaml.file))
      level.yaml.addError(
        ['solution'],
        'This solution is unpublished, but a lesson links to this file, so the site would contain it.',
        'Remove the link.',
      );
    const sourceName =
      publishedVersions.get(getBaseName(level))?.[0]?.yaml.file ??
      publishedFiles.find(({ code }) => solutions.some((solution) => code.includes(solution)))?.name;
    if (sourceName)
      level.yaml.addError(
        ['solution'],
        `This solution is unpublished, but the site would contain it in ${sourceName}.`,
        'Make the two differ, or remove "publishSolution". A translation needs the same "publishSolution" as its original.',
      );
  }
}
