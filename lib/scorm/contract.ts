/** The contract between a package's build, its launch page and its course pages. */

import type { LocaleConfig } from '../i18n/translator.ts';
import type { ProgressStore } from '../progress/store.ts';
import type { CountedLesson } from '../progress/summary.ts';
import type { Route } from '../site-data.ts';

export interface TrackedCourse {
  id: string;
  lessons: CountedLesson[];
  routes: Pick<Route, 'id' | 'lessons'>[];
}

export interface LaunchConfig {
  course: TrackedCourse;
  locale: LocaleConfig;
  /** The file of each page, relative to the package's root. */
  pageFiles: string[];
}

export interface PageConfig {
  file: string;
  /** The document, with `BASE_PATH_PLACEHOLDER` for the base path. */
  html: string;
  /** The storage prefix that the document's inline scripts contain. */
  builtStoragePrefix: string;
  notLaunchedText: string;
}

export interface LmsSession {
  /** Unique to the learner and the attempt. */
  readonly storagePrefix: string;
  /** Restores the LMS's results into `store`, and then reports each change to it. */
  attachStore(store: ProgressStore): void;
  savePageFile(file: string): void;
}

declare global {
  /** Defined only in a SCORM package, by the launch page and by each page's loader. */
  var lmsSession: LmsSession | undefined;
}
