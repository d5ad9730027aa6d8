import type { SourceLocation } from '../diagnostics/diagnostics.ts';
import type { LessonFile } from '../lesson/lesson-file.ts';

/** A directory of lessons, or a section of the configured outline. */
export interface Group {
  /** Its key under `modules` in `course.yaml`. */
  name: string;
  title: string;
  summary?: string;
}

/** A name in the configured outline, with the sections that contain it. */
export interface OutlineReference {
  name: string;
  location: SourceLocation;
  groups: Group[];
  /** It is no error if an earlier reference names the same lesson. */
  isRepeatable?: boolean;
}

export interface OutlineEntry extends LessonFile {
  slug: string;
  /** Relative to the lesson root, without any language directory or suffix. */
  path: string;
  /** The source of the default slug and the default title. */
  name: string;
  /** The groups that contain the lesson, outermost first. */
  groups: Group[];
  translations: Map<string, LessonFile>;
}
