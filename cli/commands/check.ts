import { loadCourse } from '#compiler/course/load-course.ts';
import { openCourse, formatDisplayPath } from '../paths.ts';
import { pluralize, printDiagnostics, createProgressReporter, formatDiagnosticCounts } from '../output.ts';

export async function runCheckCommand(directoryArgument: string | undefined, { json }: { json?: boolean }) {
  const directory = openCourse(directoryArgument);
  const { diagnostics, outline, runCount } = await loadCourse(directory, {
    onLesson: json ? undefined : createProgressReporter('Checking lesson'),
  });
  const ok = diagnostics.errors.length === 0;
  if (json) {
    console.log(
      JSON.stringify(
        {
          ok,
          problems: diagnostics.sorted.map(({ file, line, column, severity, message, hint }) => ({
            file: formatDisplayPath(directory.toAbsolutePath(file)),
            line,
            column,
            severity,
            message,
            remedy: hint,
          })),
        },
        null,
        2,
      ),
    );
  } else {
    printDiagnostics(diagnostics, directory, console.log);
    console.log(
      `${pluralize(outline.modules.flatMap(({ lessons }) => lessons).length, 'lesson')}, ${pluralize(runCount, 'run')}: ${formatDiagnosticCounts(diagnostics)}.`,
    );
  }
  process.exitCode = ok ? 0 : 1;
}
