import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import { layoutStrings } from '#lib/i18n/layout.ts';
import { createTranslator, type LocaleConfig } from '#lib/i18n/translator.ts';
import { getLanguagePath } from '#lib/routes.ts';
import type { Cache } from '../fs/cache.ts';
import type { CourseDirectory } from '../fs/course-directory.ts';
import type { CompiledLesson } from '../lesson/context.ts';
import { DependencyTracker } from '../lesson/dependency-tracker.ts';
import type { OutlineEntry } from './outline-entry.ts';
import { findSharedIds, getWidgetIds, listSharedIdWarnings } from './shared-ids.ts';

/** Maximum concurrent compilations. Overlaps MDX parsing with bundling in the esbuild subprocess. */
const COMPILE_CONCURRENCY = 4;

export type CompiledOutlineEntry = OutlineEntry &
  CompiledLesson & {
    /** The lesson has no translation into the site's language, so this is the original. */
    isFallback?: boolean;
  };

interface CompilerOptions {
  directory: CourseDirectory;
  cache: Cache;
  basePath: string;
  repository?: string;
  origins: string[];
  outline: OutlineEntry[];
  onCompiled: () => void;
}

/** Compiles a course's lessons through the cache, for one language at a time. */
export function createLessonCompiler({
  directory,
  cache,
  basePath,
  repository,
  origins,
  outline,
  onCompiled,
}: CompilerOptions) {
  const slugs = new Map(
    outline.flatMap((lesson) =>
      [lesson, ...lesson.translations.values()].map(({ file }) => [file, lesson.slug]),
    ),
  );

  async function compileEntry(
    lesson: OutlineEntry,
    locale: LocaleConfig,
    sharedIds = {},
    variant = '',
  ): Promise<CompiledOutlineEntry> {
    const t = createTranslator(layoutStrings, locale);
    const footnotes = { footnoteLabel: t('footnotes'), footnoteBackLabel: t('backToText') };
    const pagePrefix = basePath + getLanguagePath(locale, '');
    const compileOptions = {
      slug: lesson.slug,
      basePath,
      pagePrefix,
      repository,
      origins,
      sharedIds,
      footnotes,
    };
    const dependencyTracker = new DependencyTracker(directory, slugs);
    const compiled = await cache.getOrCompute(
      `${lesson.file} ${pagePrefix}${variant}`,
      [lesson.digest, compileOptions],
      // Imported lazily, because it is slow to load and a fully cached course does not need it.
      async (outdated?: CompiledLesson) =>
        (await import('../lesson/compile.ts')).compileLesson(
          lesson,
          compileOptions,
          directory,
          dependencyTracker,
          outdated?.highlights,
        ),
      // A lesson with errors is always recompiled, because the fix, such as a new file, may not be a tracked dependency.
      (stored) =>
        stored.diagnostics.every(({ severity }) => severity !== 'error') &&
        dependencyTracker.areDependenciesUnchanged(stored.dependencies),
    );
    return { ...lesson, ...compiled };
  }

  /** A translation's widgets take the ids of the original's, so that progress is shared. */
  async function compileTranslation(
    original: CompiledOutlineEntry,
    locale: LocaleConfig,
  ): Promise<CompiledOutlineEntry> {
    const translation = original.translations.get(locale.language);
    if (!translation) return { ...(await compileEntry(original, locale)), isFallback: true };
    const { slug, path, name, groups, translations } = original;
    const data = { ...translation.data, draft: original.data.draft };
    const lesson = { ...translation, data, slug, path, name, groups, translations };
    // The pairs are known only after a compilation. If they follow the original's order, that one suffices.
    const inOrder = await compileEntry(lesson, locale, getWidgetIds(original.widgets));
    const sharedIds = findSharedIds(original, inOrder);
    const compiled = isDeepStrictEqual(sharedIds, getWidgetIds(inOrder.widgets))
      ? inOrder
      : await compileEntry(lesson, locale, sharedIds, ' paired');
    return {
      ...compiled,
      diagnostics: [...compiled.diagnostics, ...listSharedIdWarnings(original, compiled)],
    };
  }

  const limit = pLimit(COMPILE_CONCURRENCY);
  function enqueue(compile: () => Promise<CompiledOutlineEntry>) {
    const compilation = limit(compile).finally(onCompiled);
    // The caller awaits them in order, so one can be rejected before it has a handler.
    compilation.catch(() => {});
    return compilation;
  }
  return {
    compileOriginals: (locale: LocaleConfig) =>
      outline.map((lesson) => enqueue(() => compileEntry(lesson, locale))),
    compileTranslations: (originals: CompiledOutlineEntry[], locale: LocaleConfig) =>
      originals.map((original) => enqueue(() => compileTranslation(original, locale))),
  };
}
