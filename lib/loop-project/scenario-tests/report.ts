import type { Failure } from '#machines/levels/failure.ts';
import type { LevelScenario } from '#machines/levels/scenario.ts';
import { failureStrings } from '../../i18n/level-failures.ts';
import { createTranslator } from '../../i18n/translator.ts';

const t = createTranslator(failureStrings, { language: 'en', strings: {} });

const UNEXPECTED_EXIT: Failure = { key: 'exception', values: { error: 'The program exited.' } };

/**
 * Formats the test command's output. `failures` has an entry for each finished scenario, which is `null` for a pass.
 * `interruption` is the failure of the next scenario, if the process ended during it.
 */
export function formatReport(
  scenarios: LevelScenario[],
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
    ? t(scenarios.some((scenario) => 'part' in scenario) ? 'partPassed' : 'levelPassed', { n: passedCount })
    : `${t('failedScenario', { name: scenarios[passedCount]?.name ?? '' })} Set SCENARIO_SEED=${seed} to repeat this run.`;
  return { text: [...lines, '', summary].join('\n'), exitCode: hasPassed ? 0 : 1 };
}
