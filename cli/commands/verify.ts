import { verifyCourse } from '#compiler/verify/verify.ts';
import { openCourse } from '../paths.ts';
import { pluralize, printDiagnostics, formatDiagnosticCounts } from '../output.ts';

export async function runVerifyCommand(
  directoryArgument: string | undefined,
  { update, timeout }: { update?: boolean; timeout: number },
) {
  const directory = openCourse(directoryArgument);
  // An orderly exit ends the running command and removes the temporary copies.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(130));
  const onRun = (name: string) => console.error(`Replaying ${name}`);
  const { diagnostics, runCount, commandCount, recordedCount, exerciseCount, levelCount } =
    await verifyCourse(directory, {
      update,
      timeoutSeconds: timeout,
      onRun,
    });
  printDiagnostics(diagnostics, directory, console.log);
  console.log(
    `${pluralize(runCount, 'run')}, ${pluralize(commandCount, 'command')}${update ? `, ${recordedCount} recorded` : ''}, ${pluralize(exerciseCount, 'exercise')}, ${pluralize(levelCount, 'level')}: ${formatDiagnosticCounts(diagnostics)}.`,
  );
  process.exitCode = diagnostics.errors.length > 0 ? 1 : 0;
}
