import { levelStrings } from '#lib/i18n/levels.ts';
import type { ScenarioResult } from '#machines/levels/grader.ts';
import type { Level } from '#machines/levels/scenario.ts';
import { useTranslator } from '../../providers/course-provider.tsx';

interface ScenarioListProps {
  level: Level;
  results: ScenarioResult[];
  selectedIndex?: number;
  onSelect: (index: number) => void;
}

/** The level's scenarios with their results. Those of earlier levels are collapsed, except one that failed. */
export function ScenarioList({
  level: { scenarios, ownScenarioCount },
  results,
  selectedIndex,
  onSelect,
}: ScenarioListProps) {
  const t = useTranslator(levelStrings);
  const items = scenarios.map(({ name }, index) => {
    const result = results[index];
    const state = result ? (result.failure ? 'failed' : 'passed') : 'notRun';
    return (
      <li key={index}>
        <button
          className="plain"
          aria-pressed={index === selectedIndex}
          disabled={!result}
          onClick={() => onSelect(index)}
        >
          {name}{' '}
          {results.length > 0 && (
            <span className={`badge ${{ failed: 'bad', passed: 'good', notRun: 'muted' }[state]}`}>
              {t(state)}
            </span>
          )}
        </button>
      </li>
    );
  });
  const isProminent = (index: number) => index < ownScenarioCount || results[index]?.failure;
  const earlierItems = items.filter((_, index) => !isProminent(index));
  return (
    <div className="scenarios" role="group" aria-label={t('scenarios')}>
      <p className="label">{t('scenarios')}</p>
      <ul>{items.filter((_, index) => isProminent(index))}</ul>
      {earlierItems.length > 0 && (
        <details>
          <summary>{t('earlierScenarios', { n: earlierItems.length })}</summary>
          <ul>{earlierItems}</ul>
        </details>
      )}
    </div>
  );
}
