import type { Failure } from '#machines/levels/failure.ts';
import type { LevelScenario } from '#machines/levels/scenario.ts';
import { failureStrings } from '../../i18n/level-failures.ts';
import { createTranslator } from '../../i18n/translator.ts';

const t = createTranslator(failureStrings, { language: 'en', strings: {} });

const UNEXPECTED_EXIT: Failure = { key: 'exception', values: { error: 'The program exited.' } };

/** `suppliedFileName` is set if the scenario tests an example solution and not the learner's code. */
type ReportedScenario = LevelScenario & { suppliedFileName?: string };

function formatPassSummary(scenarios: ReportedScenario[]) {
  const n = scenarios.length;
  const fileNames = scenarios.flatMap(({ suppliedFileName }) => suppliedFileName ?? []);
  if (fileNames.length === 0)
    return t(scenarios.some((scenario) => 'part' in scenario) ? 'partPassed' : 'levelPassed', { n });
  const fileList = [...new Set(fileNames)].join(', ');
  return `Every scenario passed: ${n - fileNames.length} for your code, and ${fileNames.length} for the supplied examples (${fileList}).`;
}

/**
 * Formats the test command's output. `failures` has an entry for each finished scenario, which is `null` for a pass.
 * `interruption` is the failure of the next scenario, if the process ended during it.
 */
export function formatReport(
  scenarios: ReportedScenario[],
  seed: number,
  failures: (Failure | null)[],
  interruption?: Failure | null,
) {
  const passedCount = failures.filter((failure) => !failure).length;
  const failure = failures.at(-1) ?? interruption ?? UNEXPECTED_EXIT;
  const lines = scenarios.map(({ name }, index) =>
    index === passedCount
      ? `${t('failed').padEnd(8)} ${name}\n\n         ${t(failure.key, failure.values)}\n`
      : `${t(index < passedCount ? 'passed' : 'notRun').padEnd(8)} ${name}`,
  );
  const hasPassed = passedCount === scenarios.length;
  const summary = hasPassed
    ? formatPassSummary(scenarios)
    : `${t('failedScenario', { name: scenarios[passedCount]?.name ?? '' })} Set SCENARIO_SEED=${seed} to repeat this run.`;
  return { text: [...lines, '', summary].join('\n'), exitCode: hasPassed ? 0 : 1 };
}
