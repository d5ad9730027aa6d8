import type { RunScript } from '#machines/types/run-script.ts';
import type { GlossaryEntry, HighlightedRun, WidgetData, WidgetName } from './widget-data.ts';
import type { CodeLine } from './code-lines.ts';
import type { Sentence } from './logs/diagnosis/finding.ts';
import type { InputSource } from './logs/diagnosis/token-attribution.ts';
import type { Workspace } from './playground/run/types.ts';
import type { LocaleConfig } from './i18n/translator.ts';

/** The contract between the compiler and the app. All of it is validated and serializable. */

/** A question or goal that `/progress/` lists. */
export interface ProgressTask {
  kind: 'answer' | 'goal';
  id: string;
  /** The id of the widget's element. */
  anchor: string;
  label: string;
  /** The keys of its records that are not under the lesson's slug. */
  inputKeys?: string[];
  isLevel?: true;
  /** The only routes on which it counts. It always counts in the whole course. */
  routeIds?: string[];
}

export interface Heading {
  id: string;
  text: string;
  depth: number;
}

export interface LessonLink {
  slug: string;
  title: string;
}

export interface LessonEntry extends LessonLink {
  summary?: string;
  minutes: number;
  draft?: boolean;
  tasks: ProgressTask[];
}

export interface Module<Lesson = LessonEntry> {
  title?: string;
  /** The titles of the modules that contain this one, outermost first. */
  parentTitles?: string[];
  summary?: string;
  lessons: Lesson[];
}

interface SiteLanguage extends Pick<LocaleConfig, 'language' | 'isTranslation'> {
  name: string;
  direction: 'ltr' | 'rtl';
}

/** Data that every page of one language uses. */
export interface SiteMetadata {
  /** Set by `dev`, whose pages reload at each save and have no service worker. */
  isPreview?: true;
  /** The other origins from which pages may load scripts and data. */
  allowedOrigins: string[];
  id: string;
  title: string;
  description?: string;
  accent?: string;
  logo?: string;
  /** The site path of the course's CSS, including its font faces. */
  stylesheet?: string;
  /** A `url` that starts with a slash is a site path. */
  footerLinks?: { title: string; url: string }[];
  /** The image in the preview of a shared link. */
  shareImage?: { path: string; width: number; height: number };
  /** The origin at which the site is published, if it is known. */
  origin?: string;
  locale: LocaleConfig;
  /** The default language is first. */
  languages: SiteLanguage[];
  hasGlossary: boolean;
  hasPlayground: boolean;
}

/** A selection of lessons for one kind of reader. */
export interface Route {
  id: string;
  title: string;
  summary?: string;
  lessons: LessonLink[];
  minutes: number;
  firstSitting?: { lessonCount: number; minutes: number };
}

/** The end of a route's first sitting, or of the route. `recordKeys` are those of its lessons and their tasks. */
export type Milestone = {
  link?: { title: string; path: string; anchor?: string };
  text?: string;
  recordKeys: string[];
  levels: (LessonLink & { key: string; anchor: string })[];
} & ({ kind: 'firstSitting'; remainingMinutes: number } | { kind: 'ending'; suggestedLessons: LessonLink[] });

/** What one lesson's page has of a route. */
export interface PageRoute extends Pick<Route, 'id' | 'title'> {
  firstSlug: string;
  /** Absent if the lesson is not on the route. */
  position?: {
    index: number;
    lessonCount: number;
    sidebarLessons: LessonLink[];
    previous?: LessonLink;
    next?: LessonLink;
    milestone?: Milestone;
  };
}

export type ShowcasePreview =
  | { kind: 'run'; run: RunScript }
  | { kind: 'steering'; messages: { role: 'assistant' | 'user'; text: string }[] }
  | { kind: 'level'; lines: CodeLine[] }
  | { kind: 'diagnosis'; finding: Sentence[]; shares: { source: InputSource; percent: number }[] };

/** An activity that the home page previews. `path` is the site path of the page that has it. */
export interface ShowcaseItem {
  title: string;
  summary?: string;
  path: string;
  preview: ShowcasePreview;
}

export interface Outline {
  routes: Route[];
  tagline?: string;
  showcase: ShowcaseItem[];
  /** The run that the home page plays if `showcase` is empty. */
  homeRun?: RunScript;
  modules: Module[];
  glossary: GlossaryEntry[];
  /** The log that `/replay/` offers as a sample. */
  sampleLogPath?: string;
}

export interface LessonPage extends Omit<LessonEntry, 'tasks'> {
  /** The anchor of the heading that became the title. */
  anchor?: string;
  /** The summary is from the front matter, so it does not repeat the first paragraph. */
  hasLead: boolean;
  module?: string;
  date?: string;
  /** The lesson is shown in the default language, because it has no translation into the page's. */
  isFallback?: boolean;
  translationLanguages: string[];
  editUrl?: string;
  /** The record key of each question and goal. */
  tasks: ({ key: string } & Pick<ProgressTask, 'routeIds'>)[];
  code: string;
  headings: Heading[];
  /** Each widget's data, by widget name and element id. */
  widgets: { [Name in WidgetName]?: Record<string, WidgetData[Name]> };
  /** The lessons near this one. */
  sidebarModules: (Module<LessonLink> & { depth: number })[];
  previous?: LessonLink;
  next?: LessonLink;
  routes: PageRoute[];
}

export interface PlaygroundData {
  workspaces: Workspace[];
  /** Shown until the reader starts a run. */
  capturedRun?: HighlightedRun;
}

/** What the app renders one page from. */
export interface PageData {
  siteMetadata: SiteMetadata;
  outline?: Outline;
  lesson?: LessonPage;
  playground?: PlaygroundData;
  /** `parentOrigins` are the origins that may receive the stepper's progress. */
  embed?: HighlightedRun & { parentOrigins: string[] };
}

declare global {
  /** An `AsyncLocalStorage`. It is global because the command line and the app are separate bundles. */
  var pageDataStorage: { getStore(): PageData | undefined } | undefined;
}

/** A diagnostic as the `dev` overlay receives it. */
export interface DiagnosticWithExcerpt {
  file: string;
  line: number;
  column: number;
  severity: 'error' | 'warning';
  message: string;
  hint: string;
  /** The source line, or the part around the column if the line is long. */
  source?: string;
  /** The column's offset within `source`. */
  offset: number;
}
