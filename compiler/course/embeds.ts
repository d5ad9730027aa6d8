import { getEmbedPath } from '#lib/routes.ts';
import type { HighlightedRun } from '#lib/widget-data.ts';
import { getFileStart } from '../diagnostics/diagnostics.ts';
import type { CourseResources } from '../resources/course-resources.ts';
import { getOriginalName } from '../resources/runs/translation.ts';
import { normalizeEntryName } from '../yaml/yaml-collection.ts';
import type { CompiledOutlineEntry } from './compile-lessons.ts';

/**
 * Returns the embeds of the translation into `language`: each of `runNames` in that language, under the name of its
 * original. A translated run is also listed under its own name if one of `lessons` links to that.
 */
export function listTranslatedEmbeds(
  language: string,
  runNames: string[],
  lessons: CompiledOutlineEntry[],
  resources: CourseResources,
): HighlightedRun[] {
  const { files } = resources.runLoader.runFiles;
  const linkedPaths = new Set(lessons.flatMap(({ links }) => links.map(({ path }) => path)));
  const names = runNames.flatMap((name) => {
    const originalName = normalizeEntryName(getOriginalName(files.get(name) ?? '') ?? name);
    if (!files.has(originalName)) return name;
    return [
      ...(name === normalizeEntryName(`${originalName}.${language}`) ? [originalName] : []),
      ...(name === originalName || linkedPaths.has(getEmbedPath(name)) ? [name] : []),
    ];
  });
  return resources.withLanguage(language, () =>
    [...new Set(names)].flatMap((name) => {
      const embed = resources.resolveRun(name, getFileStart('.'));
      return embed ? { ...embed, run: { ...embed.run, name } } : [];
    }),
  );
}
