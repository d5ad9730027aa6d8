import type { TestResults } from './host-protocol.ts';

/** Formats the totals and failures of several test files, as Node's `spec` reporter does. */
export function formatTestSummary(results: TestResults[]): string {
  const names = ['tests', 'suites', 'pass', 'fail', 'cancelled', 'skipped', 'todo'] as const;
  const totals = names.map((name) => {
    const total = name === 'cancelled' ? 0 : results.reduce((sum, { counts }) => sum + counts[name], 0);
    return `ℹ ${name} ${total}\n`;
  });
  const failures = results.flatMap((result) => result.failures);
  return totals.join('') + (failures.length > 0 ? `\n✖ failing tests:\n\n${failures.join('\n\n')}\n` : '');
}
