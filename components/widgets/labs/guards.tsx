import { memo } from 'react';
import { labStrings } from '#lib/i18n/labs.ts';
import type { WidgetData } from '#lib/widget-data.ts';
import { createLimitedPlayback, getStopReason } from '#machines/playback/limits.ts';
import type { SimulationOptions, RunScript } from '#machines/types/run-script.ts';
import type { Guard } from '#machines/types/events.ts';
import { useTranslator } from '../../providers/course-provider.tsx';

const GUARDS: Guard[] = ['steps', 'time', 'cost', 'repeat'];

export type Budgets = Pick<WidgetData['StuckLab'], 'steps' | 'seconds' | 'tokens'>;

export const createGuardOptions = (
  enabledGuards: Guard[],
  { steps, seconds, tokens }: Budgets,
): Partial<SimulationOptions> => ({
  maxTurns: enabledGuards.includes('steps') ? steps : undefined,
  maxSeconds: enabledGuards.includes('time') ? seconds : undefined,
  maxTokens: enabledGuards.includes('cost') ? tokens : undefined,
  checksRepeats: enabledGuards.includes('repeat'),
});

export function GuardSwitches({
  enabledGuards,
  budgets,
  onChange,
}: {
  enabledGuards: Guard[];
  budgets: Budgets;
  onChange: (enabledGuards: Guard[]) => void;
}) {
  const t = useTranslator(labStrings);
  const amounts = {
    steps: budgets.steps,
    time: budgets.seconds,
    cost: t.formatNumber(budgets.tokens),
    repeat: 1,
  };
  return (
    <div className="guards" role="group" aria-label={t('guards')}>
      {GUARDS.map((guard) => (
        <label key={guard} className="button">
          <input
            type="checkbox"
            checked={enabledGuards.includes(guard)}
            onChange={() =>
              onChange(
                GUARDS.filter((candidate) => enabledGuards.includes(candidate) !== (candidate === guard)),
              )
            }
          />
          <span>
            {t(guard)} <small>{t(`${guard}At`, { n: amounts[guard] })}</small>
          </span>
        </label>
      ))}
    </div>
  );
}

/** Shows the tokens that each run spends before each guard stops it. */
export const GuardComparisonTable = memo(function Catches({
  cases,
  ...budgets
}: Budgets & { cases: { run: RunScript }[] }) {
  const t = useTranslator(labStrings);
  function formatTokensSpent(run: RunScript, guard: Guard) {
    const playback = createLimitedPlayback(run, createGuardOptions([guard], budgets));
    playback.simulateThrough(run.turns.length + 2 * (run.repeat?.length ?? 0));
    return getStopReason(playback)
      ? t.formatNumber(playback.tokenCounter.getTotalInputTokens(playback.trace.turns.length))
      : t('misses');
  }
  return (
    <table aria-label={t('catches')}>
      <thead>
        <tr>
          <th>{t('guard')}</th>
          {cases.map(({ run }) => (
            <th key={run.name}>{run.title}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {GUARDS.map((guard) => (
          <tr key={guard}>
            <th scope="row">{t(guard)}</th>
            {cases.map(({ run }) => (
              <td key={run.name}>{formatTokensSpent(run, guard)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
});
