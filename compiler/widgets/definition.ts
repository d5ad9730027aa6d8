import type { Node } from 'unist';
import type { z } from 'zod';
import type { LocaleConfig } from '#lib/i18n/translator.ts';
import type { ProgressTask } from '#lib/site-data.ts';
import type { WidgetData, WidgetName } from '#lib/widget-data.ts';
import type { DiagnosticCollector, SourceLocation } from '../diagnostics/diagnostics.ts';
import type { CourseResources } from '../resources/course-resources.ts';
import type { JsxElement } from './jsx.ts';
import type { TaskDetails } from './task-details.ts';

export type WidgetPropValues = Record<string, unknown>;

/** A file in compiler/lesson/styles, which only the pages that use it load. */
export type StylesheetName = 'math' | 'mermaid' | 'block-choice' | 'theme-images' | 'marked-diff';

export interface CompileContext {
  stylesheets: Set<StylesheetName>;
  diagnostics: DiagnosticCollector;
  getLocation: (node: Pick<Node, 'position'>) => SourceLocation;
}

export interface LoadContext {
  resources: CourseResources;
  location: SourceLocation;
  /** The plain text of the widget's children. */
  text: string;
  uses: WidgetUse[];
}

/** A widget has `compileData`, `loadData` or both, in that order. Each returns `undefined` after reporting an error. */
export interface WidgetDefinition<Name extends WidgetName, Props = WidgetPropValues> {
  name: Name;
  /** The prop names are public. Map them to `WidgetData` by name. */
  propsSchema: z.ZodType<Props>;
  /** It is used inside a paragraph rather than as a block. */
  isInline?: boolean;
  hasChildren?: boolean;
  requiredParent?: WidgetName;
  /** It runs a learner's commands or code, so the site must include the exercise runtime. */
  needsRuntime?: boolean;
  /**
   * What it stores under a default id that is a hash of its source. A translation shares that id with its original.
   * If it cannot, an `answer` gets a warning, and an `attempt` gets one if an original is left unpaired.
   */
  storedState?: 'answer' | 'attempt' | 'input';
  /** The time that a learner spends on it, in addition to reading its text. */
  minutes?: number;
  /** Replaces `minutes` if the time depends on the data. */
  estimateMinutes?(data: WidgetData[Name]): number;
  /** The suffixes of the other element ids that the component derives from its own. */
  derivedIdSuffixes?: string[];
  /** Defaults to a hash of the widget's source. */
  getDefaultId?(props: Props): string;
  /** Computes data from the lesson alone, and may rewrite the children of `node`. It is cached with the lesson. */
  compileData?(props: Props, node: JsxElement, context: CompileContext): WidgetData[Name] | undefined;
  /** Does the asynchronous work whose result `loadData` reads from `resources`. */
  preloadData?(props: Props, resources: CourseResources): Promise<void>;
  /** Computes data from the course's resources, on every compilation. */
  loadData?(props: Props, context: LoadContext): WidgetData[Name] | undefined;
  /** Returns the questions and goals that `/progress/` lists. */
  listTasks?(data: WidgetData[Name], id: string): ProgressTask[];
  /** Describes one of those tasks for the class report. The default category is `goal` or `question`, by its kind. */
  describeTask?(data: WidgetData[Name], task: ProgressTask, locale: LocaleConfig): TaskDetails | undefined;
}

/** Infers the type of a definition's props from its schema. */
export const defineWidget = <Name extends WidgetName, Props>(definition: WidgetDefinition<Name, Props>) =>
  definition;

/** One occurrence of a widget in a lesson. It is serializable, because it is cached. */
export type WidgetUse<Name extends WidgetName = WidgetName> = {
  [Key in Name]: {
    name: Key;
    id: string;
    location: SourceLocation;
    rawProps: WidgetPropValues;
    text: string;
    /** The distinct code spans in its children, which a translation leaves unchanged. */
    inlineCode: string[];
    /** The routes of the innermost `RouteSection` that contains it. */
    routeIds?: string[];
    data?: WidgetData[Key];
  };
}[Name];
