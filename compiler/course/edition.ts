import type { LocaleConfig } from '#lib/i18n/translator.ts';
import type { LessonPage, Outline, SiteMetadata } from '#lib/site-data.ts';
import { formatSuggestion } from '../diagnostics/diagnostics.ts';
import { slugify, stripOrderPrefix } from '../fs/names.ts';
import type { CourseResources } from '../resources/course-resources.ts';
import type { LanguageSettings } from '../resources/settings.ts';
import type { YamlFile } from '../yaml/yaml-file.ts';
import { listFooterPageLinks } from './appearance.ts';
import type { CompiledOutlineEntry } from './compile-lessons.ts';
import type { Group, OutlineEntry } from './outline-entry.ts';
import { createPages, findHomeRun } from './pages.ts';
import { readRoutes } from './routes.ts';
import { readShareImage, type RegisterAsset } from './share-image.ts';
import { resolveShowcase } from './showcase.ts';

/** The site in one language. */
export interface Edition {
  siteMetadata: SiteMetadata;
  outline: Outline;
  pages: LessonPage[];
}

export interface EditionSource {
  locale: LocaleConfig;
  /** `course.yaml`, followed by its translation if there is one. A later value overrides an earlier one. */
  settingsFiles: { settings: LanguageSettings; yaml?: YamlFile }[];
}

interface SharedData {
  siteMetadata: Omit<SiteMetadata, 'locale' | 'hasGlossary'>;
  sampleLogPath?: string;
  sampleLogText?: string;
  registerAsset: RegisterAsset;
  repository?: string;
  drafts: boolean;
  outline: OutlineEntry[];
  onPage?: (siteMetadata: SiteMetadata, page: LessonPage) => void;
}

const getModuleKey = (name: string) => slugify(stripOrderPrefix(name));

/** Returns a function that gives the title and summary of a lesson's groups, as `modules` overrides them. */
function createModuleDescriber(
  { settingsFiles }: EditionSource,
  outline: OutlineEntry[],
  { diagnostics }: CourseResources,
) {
  const groupNames = outline.flatMap(({ groups }) => groups.map(({ name }) => name));
  const groupKeys = new Set(groupNames.map(getModuleKey));
  const overrides = new Map<string, Partial<Group>>();
  for (const { settings, yaml } of settingsFiles)
    for (const [name, module] of Object.entries(settings.modules ?? {})) {
      overrides.set(getModuleKey(name), { ...overrides.get(getModuleKey(name)), ...module });
      if (yaml && !groupKeys.has(getModuleKey(name)))
        diagnostics.addError(
          yaml.getLocation(['modules', name], true),
          `No lesson directory is named "${name}".`,
          formatSuggestion(name, groupNames),
        );
    }
  return (groups: Group[]) => {
    const described = groups.map((group) => ({ ...group, ...overrides.get(getModuleKey(group.name)) }));
    return {
      title: described.at(-1)?.title,
      ...(groups.length > 1 && { parentTitles: described.slice(0, -1).map(({ title }) => title) }),
      summary: described.at(-1)?.summary,
    };
  };
}

export async function createEdition(
  source: EditionSource,
  compilations: Promise<CompiledOutlineEntry>[],
  resources: CourseResources,
  shared: SharedData,
) {
  const { locale, settingsFiles } = source;
  const findSettingsFile = (key: keyof LanguageSettings) =>
    settingsFiles.findLast(({ settings }) => settings[key] !== undefined);
  const getSetting = (key: 'title' | 'tagline' | 'description') => findSettingsFile(key)?.settings[key];
  const glossary = resources.getGlossary(locale.isTranslation ? locale.language : '').terms;
  const siteMetadata: SiteMetadata = {
    ...shared.siteMetadata,
    title: getSetting('title') ?? shared.siteMetadata.title,
    description: getSetting('description'),
    shareImage: readShareImage(findSettingsFile('image'), shared.registerAsset),
    footerLinks: findSettingsFile('footerLinks')?.settings.footerLinks,
    locale,
    hasGlossary: glossary.length > 0,
  };
  const slugs = shared.outline.map(({ slug }) => slug);
  const routeDefinitions = readRoutes(settingsFiles, slugs, resources.diagnostics);
  const { pages, modules, routes, resourceFilesByLesson } = await createPages(compilations, resources, {
    ...shared,
    locale,
    routes: routeDefinitions,
    describeModule: createModuleDescriber(source, shared.outline, resources),
    onPage: (page) => shared.onPage?.(siteMetadata, page),
  });
  const edition: Edition = {
    siteMetadata,
    outline: {
      tagline: getSetting('tagline'),
      routes,
      showcase: await resolveShowcase(findSettingsFile('showcase'), {
        pages,
        resources,
        language: locale.language,
        sampleLogText: shared.sampleLogText,
      }),
      homeRun: findHomeRun(pages),
      modules,
      glossary,
      sampleLogPath: shared.sampleLogPath,
    },
    pages,
  };
  const settingsLinks = [
    ...routeDefinitions.flatMap(({ endingLink }) => endingLink ?? []),
    ...listFooterPageLinks(findSettingsFile('footerLinks')),
  ];
  return {
    edition,
    routeDefinitions,
    settingsLinks,
    lessons: [...resourceFilesByLesson.keys()],
    resourceFilesByLesson,
  };
}
