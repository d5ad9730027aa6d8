import type { BuildFailure, Plugin } from 'esbuild';
import type { SourceLocation } from '../diagnostics/diagnostics.ts';
import { isPathWithin } from '../fs/course-directory.ts';
import type { LessonContext } from './context.ts';

/** The part of a lesson's context that bundling needs. The course's stylesheet is bundled without a lesson. */
export type BundleContext = Pick<
  LessonContext,
  'directory' | 'dependencyTracker' | 'diagnostics' | 'origins'
> & {
  metadata: Pick<LessonContext['metadata'], 'assets'>;
};

/**
 * Tracks each bundled file, and rejects one that is ignored or outside the course unless it is in an installed package.
 */
export const createImportTrackingPlugin = ({ directory, dependencyTracker }: BundleContext): Plugin => ({
  name: 'course',
  setup: (bundler) =>
    bundler.onLoad({ filter: /.*/, namespace: 'file' }, ({ path }) => {
      if (!/[\\/]node_modules[\\/]/.test(path)) {
        if (!isPathWithin(directory.root, path))
          return { errors: [{ text: `"${directory.toRelativePath(path)}" is outside the course` }] };
        const ignored = directory.explainIgnoredPath(directory.toRelativePath(path));
        if (ignored)
          return { errors: [{ text: ignored.message.slice(0, -1), detail: { hint: ignored.hint } }] };
      }
      dependencyTracker.trackFile(directory.toRelativePath(path));
      return undefined;
    }),
});

export const isBuildFailure = (error: unknown): error is BuildFailure =>
  error instanceof Error && 'errors' in error;

/** Reports esbuild's errors at their own location if it is in the course, and otherwise at `fallbackLocation`. */
export function reportBuildFailure(
  { errors }: BuildFailure,
  fallbackLocation: SourceLocation,
  { directory, diagnostics }: BundleContext,
) {
  for (const { text, location, detail } of errors) {
    const isInCourse = location && directory.getEntryType(location.file) === 'file';
    const where = isInCourse
      ? { file: location.file, line: location.line, column: location.column + 1 }
      : fallbackLocation;
    const hint = /resolve|outside/.test(text)
      ? 'Import a file inside the course, or install the package beside it.'
      : 'Fix the code.';
    diagnostics.addError(where, `${text}.`, detail?.hint ?? hint);
  }
}
