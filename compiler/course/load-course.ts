import { basename, join } from 'node:path';
import type { LocaleConfig } from '#lib/i18n/translator.ts';
import { DiagnosticCollector, getFileStart, type SourceLocation } from '../diagnostics/diagnostics.ts';
import { Cache } from '../fs/cache.ts';
import type { CourseDirectory } from '../fs/course-directory.ts';
import { findReadOnlyDirectory, getCacheDirectory } from '../fs/directories.ts';
import { slugify, deriveTitle } from '../fs/names.ts';
import { getAssetName, MAX_ASSET_BYTES } from '../lesson/asset.ts';
import type { LessonMetadata } from '../lesson/context.ts';
import { DependencyTracker } from '../lesson/dependency-tracker.ts';
import { readBacklog } from '../resources/backlogs/read.ts';
import { CourseResources } from '../resources/course-resources.ts';
import { readExercise } from '../resources/exercises/read.ts';
import { compileStrings } from '../resources/interface-strings.ts';
import { getLanguageName, getNumberSeparators, getTextDirection } from '../resources/languages.ts';
import { readLevel } from '../resources/levels/read.ts';
import { readLanguageSettings, readSettings } from '../resources/settings.ts';
import { WIDGETS } from '../widgets/registry.ts';
import { checkCredentials } from './check-credentials.ts';
import { validateLinks } from './check-links.ts';
import { createLessonCompiler, type CompiledOutlineEntry } from './compile-lessons.ts';
import { createEdition, type EditionSource } from './edition.ts';
import { readOutline } from './outline.ts';
import { registerSampleLog } from './publication-sample-log.ts';
import { listCopiedFiles, planPublication } from './publication.ts';

export interface CourseOptions {
  basePath?: string;
  /** Overrides `url` in `course.yaml`. */
  url?: string;
  drafts?: boolean;
  cache?: Cache;
  onLesson?: (compiledCount: number, total: number) => void;
}

export const createCourseCache = (directory: CourseDirectory) =>
  new Cache(findReadOnlyDirectory() ? undefined : join(getCacheDirectory(directory.root), 'cache'));

function createLocale(
  language: string,
  { settings, yaml }: EditionSource['settingsFiles'][number],
  isTranslation = false,
): LocaleConfig {
  return {
    language,
    ...(isTranslation && { isTranslation }),
    separators: getNumberSeparators(language),
    strings: compileStrings(settings.strings, language, yaml),
  };
}

/** Compiles the lessons in each language, with the default language first. */
async function compileEditionSources(
  { directory, diagnostics }: CourseResources,
  settingsFile: ReturnType<typeof readSettings>,
  { basePath = '', cache, onLesson }: CourseOptions & { cache: Cache },
): Promise<[EditionSource, ...EditionSource[]]> {
  const { language, repository } = settingsFile.settings;
  const { lessons: outline, languages } = readOutline(directory, diagnostics, settingsFile);
  let compiledCount = 0;
  const onCompiled = () => onLesson?.(++compiledCount, outline.length * (1 + languages.length));
  const compiler = createLessonCompiler({ directory, cache, basePath, repository, outline, onCompiled });
  const defaultLocale = createLocale(language, settingsFile);
  const originals = await compiler.compileOriginals(defaultLocale);
  const sources: [EditionSource, ...EditionSource[]] = [
    { locale: defaultLocale, lessons: originals, settingsFiles: [settingsFile] },
  ];
  for (const translationLanguage of languages) {
    const translatedFile = readLanguageSettings(directory, translationLanguage, diagnostics);
    const locale = createLocale(translationLanguage, translatedFile, true);
    const lessons = await compiler.compileTranslations(originals, locale);
    sources.push({ locale, lessons, settingsFiles: [settingsFile, translatedFile] });
  }
  for (const lesson of sources.flatMap(({ lessons }) => lessons)) diagnostics.add(...lesson.diagnostics);
  return sources;
}

/** Reads, validates and compiles a course. `siteMetadata`, `outline` and `pages` are those of the default language. */
export async function loadCourse(directory: CourseDirectory, options: CourseOptions = {}) {
  const { drafts = false, cache = createCourseCache(directory) } = options;
  using _compilation = directory.beginCompilation();
  const diagnostics = new DiagnosticCollector();
  const { settings, yaml } = readSettings(directory, diagnostics);
  const resources = new CourseResources(directory, diagnostics, settings.language);
  await resources.validateRuns(cache);
  for (const name of resources.backlogs.files.keys()) readBacklog(resources, name);
  for (const name of resources.exercises.files.keys()) readExercise(resources, name);
  for (const name of resources.levels.files.keys()) readLevel(resources, name);

  const editionSources = await compileEditionSources(resources, { settings, yaml }, { ...options, cache });
  const lessons = editionSources.flatMap((source) => source.lessons);
  const published = lessons.filter(({ data }) => drafts || !data.draft);
  if (published.length === 0 && diagnostics.errors.length === 0) {
    const hint =
      lessons.length > 0
        ? 'Remove "draft" from one.'
        : 'Add a .md or .mdx file, or run "npx turn-by-turn init".';
    diagnostics.addError(
      getFileStart(lessons[0]?.file ?? '.'),
      'This course has no lesson to publish.',
      hint,
    );
  }

  const assets: LessonMetadata['assets'] = Object.assign({}, ...published.map((lesson) => lesson.assets));
  const registerAsset = (file: string, location: SourceLocation) => {
    const from = new DependencyTracker(directory, new Map()).resolvePath(file.replace(/^\.?\//, '')) || file;
    const bytes = directory.readBytes(from, MAX_ASSET_BYTES, diagnostics, location);
    if (bytes) assets[getAssetName(from, bytes)] = { from };
    return bytes && `/assets/${getAssetName(from, bytes)}`;
  };
  const url = options.url ?? settings.url;
  const sharedData = {
    siteMetadata: {
      id: slugify(settings.id ?? basename(directory.root)),
      title: deriveTitle(basename(directory.root)),
      accent: settings.accent?.replace(/^#?/, '#'),
      logo: settings.logo && yaml && registerAsset(settings.logo, yaml.getLocation(['logo'])),
      origin: url && new URL(url).origin,
      languages: editionSources.map(({ locale: { language, isTranslation } }) => ({
        language,
        isTranslation,
        name: getLanguageName(language),
        direction: getTextDirection(language),
      })),
    },
    sampleLogPath: registerSampleLog(resources, settings.allowSecrets, assets),
    repository: settings.repository,
    drafts,
  };
  const resourceFilesByLesson = new Map<CompiledOutlineEntry, Set<string>>();
  const toEdition = (source: EditionSource) => {
    const result = createEdition(source, resources, sharedData);
    for (const [lesson, files] of result.resourceFilesByLesson) resourceFilesByLesson.set(lesson, files);
    return result.edition;
  };
  const [defaultSource, ...translationSources] = editionSources;
  const defaultEdition = toEdition(defaultSource);
  const editions = [defaultEdition, ...translationSources.map(toEdition)];

  const embeddedRuns = yaml
    ? settings.embed.map((name, index) => ({ name, location: yaml.getLocation(['embed', index]) }))
    : [];
  const { runNames, sources } = planPublication(lessons, resourceFilesByLesson, embeddedRuns, resources);
  editionSources.forEach((source, index) =>
    validateLinks(source.lessons, editions[index]?.outline.glossary ?? [], resources, runNames),
  );
  const copiedFiles = listCopiedFiles(assets);
  await checkCredentials([...sources, ...copiedFiles], settings.allowSecrets, resources, cache);
  const embeds = [...resources.validRuns.values()].filter(({ run }) => drafts || runNames.has(run.name));
  const needsRuntime = published.some(({ widgets }) =>
    widgets.some(({ name }) => WIDGETS[name].needsRuntime),
  );

  return {
    directory,
    diagnostics,
    settings,
    ...defaultEdition,
    editions,
    embeds,
    unpublishedRunNames: [...resources.runLoader.runFiles.files.keys()].filter((name) => !runNames.has(name)),
    assets,
    needsRuntime,
    runCount: resources.runLoader.runFiles.files.size,
  };
}

export type Course = Awaited<ReturnType<typeof loadCourse>>;
