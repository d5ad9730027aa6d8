import type { Node } from 'unist';
import type { CourseDirectory } from '../fs/course-directory.ts';
import type { SourceLocation, Diagnostic, DiagnosticCollector } from '../diagnostics/diagnostics.ts';
import type { Heading } from '#lib/site-data.ts';
import { hashContent } from '../fs/course-directory.ts';
import type { SourceMap } from './source-map.ts';
import type { StylesheetName, WidgetUse } from '../widgets/definition.ts';
import type { DependencyTracker } from './dependency-tracker.ts';
import type { TokenSpans } from '#lib/code-lines.ts';

/** Collected by the remark and rehype plugins. */
export interface LessonMetadata {
  /** The opening H1, which the page shows as its title. */
  heading?: Heading;
  firstParagraph?: string;
  headings: Heading[];
  ids: string[];
  wordCount: number;
  widgets: WidgetUse[];
  /** Internal links, which are validated after every lesson is compiled. */
  links: { path: string; anchor?: string; location: SourceLocation }[];
  /** Assets by published name: a course file to copy, or generated text. */
  assets: Record<string, { from: string } | { text: string }>;
  /** The partials that the lesson includes, once for each inclusion. */
  partials: string[];
  /** The token spans of each code block, by a hash of its language and text. */
  highlights: Record<string, TokenSpans[]>;
  /** The lesson contains the author's own code, so it needs a smoke render. */
  hasCode?: boolean;
}

export interface CompiledLesson extends LessonMetadata {
  /** mdx-bundler's output, or `undefined` after a syntax error. */
  code?: string;
  diagnostics: Diagnostic[];
  dependencies: DependencyTracker['dependencies'];
}

/** The argument of every plugin. */
export interface LessonContext {
  directory: CourseDirectory;
  /** The lesson, or the partial on which the plugin runs. */
  file: string;
  /** The files that include `file`, starting with the lesson. */
  importers: string[];
  sourceMap: SourceMap;
  stylesheets: Set<StylesheetName>;
  /** The published URLs of the CSS files that the lesson and its partials import. */
  importedStylesheetUrls: Set<string>;
  /** `origins` in `course.yaml`. */
  origins: string[];
  slug: string;
  source: string;
  basePath: string;
  /** The base path, followed by the language's directory. */
  pagePrefix: string;
  repository?: string;
  /** For a translation: the ids of the original's widgets, by widget name. */
  sharedIds: Record<string, (string | null)[]>;
  dependencyTracker: DependencyTracker;
  /** From the previous compilation, so that an edit of the prose does not load Shiki. */
  previousHighlights: LessonMetadata['highlights'];
  diagnostics: DiagnosticCollector;
  metadata: LessonMetadata;
  getLocation: (node: Pick<Node, 'position'>) => SourceLocation;
}

/** Publishes `text` as an asset, and returns its URL. */
export function registerTextAsset({ metadata, basePath }: LessonContext, text: string, extension: string) {
  const name = `${hashContent(text)}${extension}`;
  metadata.assets[name] = { text };
  return `${basePath}/assets/${name}`;
}

export const getNodeSource = ({ sourceMap }: LessonContext, node: Pick<Node, 'position'>) =>
  sourceMap.getSource(node);
