import { basename } from 'node:path';
import type { LocaleConfig } from '#lib/i18n/translator.ts';
import type { LessonPage, SiteMetadata } from '#lib/site-data.ts';
import { DiagnosticCollector, formatSuggestion, getFileStart } from '../diagnostics/diagnostics.ts';
import { Cache } from '../fs/cache.ts';
import type { CourseDirectory } from '../fs/course-directory.ts';
import { getCacheDirectory } from '../fs/directories.ts';
import { slugify, deriveTitle } from '../fs/names.ts';
import { getAssetName, MAX_ASSET_BYTES } from '../lesson/asset.ts';
import type { LessonMetadata } from '../lesson/context.ts';
import { DependencyTracker } from '../lesson/dependency-tracker.ts';
import { readBacklog } from '../resources/backlogs/read.ts';
import { CourseResources } from '../resources/course-resources.ts';
import { readExercise } from '../resources/exercises/read.ts';
import { compileStrings } from '../resources/interface-strings.ts';
import { getLanguageName, getNumberSeparators, getTextDirection } from '../resources/languages.ts';
import { checkUnpublishedSolutions } from '../resources/levels/unpublished-solutions.ts';
import { readLevel } from '../resources/levels/read.ts';
import { readLanguageSettings, readSettings } from '../resources/settings.ts';
import { WIDGETS } from '../widgets/registry.ts';
import { compileCourseStylesheet } from './appearance.ts';
import { checkCredentials } from './check-credentials.ts';
import { validateLinks } from './check-links.ts';
import { checkPrerequisites } from './check-prerequisites.ts';
import { createLessonCompiler } from './compile-lessons.ts';
import { createEdition, type EditionSource } from './edition.ts';
import { listTranslatedEmbeds } from './embeds.ts';
import { readOutline } from './outline.ts';
import { readSampleLog } from './publication-sample-log.ts';
import { listCopiedFiles, planPublication, SAMPLE_LOG } from './publication.ts';
import type { RegisterAsset } from './share-image.ts';

export interface CourseOptions {
  basePath?: string;
  /** Overrides `url` in `course.yaml`. */
  url?: string;
  drafts?: boolean;
  cache?: Cache;
  onLesson?: (compiledCount: number, total: number) => void;
  /** Receives each lesson's page as early as possible. The course may still turn out to have errors. */
  onPage?: (siteMetadata: SiteMetadata, page: LessonPage) => void;
}

export const createCourseCache = (directory: CourseDirectory) => new Cache(getCacheDirectory(directory.root));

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

  const { basePath = '', onLesson, onPage } = options;
  const { language, repository } = settings;
  const { lessons: outline, languages } = readOutline(directory, diagnostics, { settings, yaml });
  const defaultSource: EditionSource = {
    locale: createLocale(language, { settings, yaml }),
    settingsFiles: [{ settings, yaml }],
  };
  const translationSources = languages.map((translationLanguage): EditionSource => {
    const file = readLanguageSettings(directory, translationLanguage, diagnostics);
    return {
      locale: createLocale(translationLanguage, file, true),
      settingsFiles: [{ settings, yaml }, file],
    };
  });
  const sampleLog = readSampleLog(resources, settings.allowSecrets);
  resources.sampleLogText = sampleLog?.text;
  const siteAssets: LessonMetadata['assets'] = sampleLog
    ? { [sampleLog.name]: { text: sampleLog.text } }
    : {};
  const registerAsset: RegisterAsset = (file, location) => {
    const from = new DependencyTracker(directory, new Map()).resolvePath(file.replace(/^\.?\//, '')) || file;
    const bytes = directory.readBytes(from, MAX_ASSET_BYTES, diagnostics, location);
    if (bytes) siteAssets[getAssetName(from, bytes)] = { from };
    return bytes && { path: `/assets/${getAssetName(from, bytes)}`, bytes };
  };
  const stylesheet = await compileCourseStylesheet({ settings, yaml }, registerAsset, {
    directory,
    diagnostics,
    assets: siteAssets,
  });
  const url = options.url ?? settings.url;
  const sharedData = {
    siteMetadata: {
      id: slugify(settings.id ?? basename(directory.root)),
      title: deriveTitle(basename(directory.root)),
      accent: settings.accent?.replace(/^#?/, '#'),
      logo: settings.logo && yaml && registerAsset(settings.logo, yaml.getLocation(['logo']))?.path,
      stylesheet: stylesheet?.path,
      ...(drafts && { isPreview: true as const }),
      allowedOrigins: settings.origins,
      hasPlayground: settings.playground,
      origin: url && new URL(url).origin,
      languages: [defaultSource, ...translationSources].map(({ locale: { language, isTranslation } }) => ({
        language,
        isTranslation,
        name: getLanguageName(language),
        direction: getTextDirection(language),
      })),
    },
    sampleLogPath: sampleLog && `/assets/${sampleLog.name}`,
    sampleLogText: sampleLog?.text,
    registerAsset,
    repository,
    drafts,
    outline,
    onPage,
  };

  let compiledCount = 0;
  const onCompiled = () => onLesson?.(++compiledCount, outline.length * (1 + languages.length));
  const compiler = createLessonCompiler({
    directory,
    cache,
    basePath,
    repository,
    origins: settings.origins,
    outline,
    onCompiled,
  });
  const original = await createEdition(
    defaultSource,
    compiler.compileOriginals(defaultSource.locale),
    resources,
    sharedData,
  );
  const results = [original];
  for (const source of translationSources)
    results.push(
      await createEdition(
        source,
        compiler.compileTranslations(original.lessons, source.locale),
        resources,
        sharedData,
      ),
    );
  checkPrerequisites(
    original.lessons,
    results.flatMap((result) => result.routeDefinitions),
    resources,
  );
  const lessons = results.flatMap((result) => result.lessons);
  const published = lessons.filter(({ data }) => drafts || !data.draft);
  if (published.length === 0 && diagnostics.errors.length === 0) {
    const hint =
      lessons.length > 0
        ? 'Remove "draft" from one.'
        : 'Add a .md or .mdx file, or run "npx --no turn-by-turn init".';
    diagnostics.addError(
      getFileStart(lessons[0]?.file ?? '.'),
      'This course has no lesson to publish.',
      hint,
    );
  }

  // The sample log's masked text replaces the copy that a lesson links to.
  const assets: LessonMetadata['assets'] = Object.assign(
    {},
    ...published.map((lesson) => lesson.assets),
    siteAssets,
  );
  for (const [name, asset] of Object.entries(assets))
    if (sampleLog && 'from' in asset && asset.from === SAMPLE_LOG) assets[name] = { text: sampleLog.text };
  const resourceFilesByLesson = new Map(results.flatMap((result) => [...result.resourceFilesByLesson]));
  const embeddedRuns = yaml
    ? settings.embed.map((name, index) => ({ name, location: yaml.getLocation(['embed', index]) }))
    : [];
  const listEmbeds = (names: string[]) =>
    new Map(
      results.slice(1).map(({ edition, lessons }) => {
        const { language } = edition.siteMetadata.locale;
        return [language, listTranslatedEmbeds(language, names, lessons, resources)];
      }),
    );
  const { runNames, sourceRunNames, translatedEmbeds, sources } = planPublication(
    lessons,
    resourceFilesByLesson,
    embeddedRuns,
    listEmbeds,
    resources,
  );
  for (const result of results)
    validateLinks(
      result.lessons,
      result.edition.outline.glossary,
      resources,
      new Set([
        ...runNames,
        ...(translatedEmbeds.get(result.edition.siteMetadata.locale.language) ?? []).map(
          ({ run }) => run.name,
        ),
      ]),
      result.edition.siteMetadata.hasPlayground,
      result.settingsLinks,
    );
  const capturedNames = original.edition.pages
    .flatMap(({ widgets }) => Object.values(widgets.Stepper ?? {}))
    .flatMap(({ run }) => (run.origin === 'captured' ? run.name : []));
  // A lesson with an error has no page, so its steppers are unknown.
  if (
    settings.playgroundRun &&
    !capturedNames.includes(settings.playgroundRun) &&
    diagnostics.errors.length === 0
  )
    yaml?.addError(
      ['playgroundRun'],
      `No published lesson has a stepper for a captured run named "${settings.playgroundRun}".`,
      formatSuggestion(settings.playgroundRun, capturedNames, 'Import a run, and show it in a lesson.'),
    );
  const copiedFiles = listCopiedFiles(assets);
  checkUnpublishedSolutions(resources, copiedFiles);
  await checkCredentials(
    [...sources, ...(stylesheet?.sources ?? []), ...copiedFiles],
    settings.allowSecrets,
    resources,
    cache,
  );
  const embeds = [...resources.validRuns.values()].filter(({ run }) => drafts || runNames.has(run.name));
  const needsRuntime = published.some(({ widgets }) =>
    widgets.some(({ name }) => WIDGETS[name].needsRuntime),
  );
  const levelNames = published
    .flatMap(({ widgets }) => widgets)
    .filter(({ name }) => name === 'Level')
    .map(({ rawProps, location }) => resources.levels.resolveName(`${rawProps.name}`, location));

  return {
    directory,
    diagnostics,
    settings,
    ...original.edition,
    editions: results.map(({ edition }) => edition),
    embeds,
    translatedEmbeds: drafts ? listEmbeds([...resources.validRuns.keys()]) : translatedEmbeds,
    unpublishedRunNames: [...resources.runLoader.runFiles.files.keys()].filter(
      (name) => !sourceRunNames.has(name),
    ),
    assets,
    needsRuntime,
    levels: [...new Set(levelNames)].flatMap((name) => readLevel(resources, name)?.level ?? []),
    runCount: resources.runLoader.runFiles.files.size,
  };
}

export type Course = Awaited<ReturnType<typeof loadCourse>>;
