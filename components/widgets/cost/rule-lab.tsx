import { useState } from 'react';
import { costStrings } from '#lib/i18n/cost.ts';
import type { WidgetProps } from '#lib/widget-data.ts';
import type { RulePlacement } from '#machines/cost/rule-placement.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { RadioGroup } from '../../ui/radio-group.tsx';
import { ComparisonTable } from './comparison-table.tsx';
import { TokenChart } from './token-chart.tsx';
import '../labs/labs.css';
import './cost.css';

const LOCATION_FILLS = [
  ['systemPrompt', 'solid'],
  ['transcript', 'striped'],
  ['summary', 'dotted'],
  ['absent', 'pale'],
] as const;

export default function RuleLab({ id, rule, outcomes, summarizedOutcomes }: WidgetProps<'RuleLab'>) {
  const t = useTranslator(costStrings);
  const [selectedPlacement, setSelectedPlacement] = useState<RulePlacement>('contextFile');
  const [isRuleSummarized, setRuleSummarized] = useState(false);
  const currentOutcomes = isRuleSummarized ? summarizedOutcomes : outcomes;
  const { requests = [], compactedTurnNumber = 0 } =
    currentOutcomes.find(({ placement }) => placement === selectedPlacement) ?? {};
  return (
    <div id={id} className="lab cost-lab" role="group" aria-label={t('ruleLab')} data-search-ignore="">
      <details>
        <summary>{t('showRule')}</summary>
        <p className="cost-text">{rule}</p>
      </details>
      <div className="actions needs-script">
        <RadioGroup
          label={t('placement')}
          options={outcomes.map(({ placement }) => [placement, t(placement)])}
          value={selectedPlacement}
          onChange={setSelectedPlacement}
        />
        <label className="button">
          <input
            type="checkbox"
            checked={isRuleSummarized}
            onChange={() => setRuleSummarized(!isRuleSummarized)}
          />
          {t('isRuleSummarized')}
        </label>
      </div>
      <TokenChart
        title={t('inputTokens')}
        series={LOCATION_FILLS.map(([location, fill]) => ({
          label: t(location),
          fill,
          values: requests.map((request) => (request.location === location ? request.inputTokens : 0)),
        }))}
        markedIndex={compactedTurnNumber - 1}
      />
      <p className="status-message" role="status">
        {t('ruleCoverage', {
          count: requests.filter(({ location }) => location !== 'absent').length,
          total: requests.length,
          n: compactedTurnNumber,
        })}
      </p>
      <ComparisonTable
        headers={[t('placement'), t('addedSystemPromptTokens'), t('addedInputTokens'), t('afterCompaction')]}
        rows={currentOutcomes.map((outcome) => [
          t(outcome.placement),
          t.formatNumber(outcome.addedSystemPromptTokens),
          t.formatNumber(outcome.addedInputTokens),
          t(outcome.requests.at(-1)?.location === 'absent' ? 'no' : 'yes'),
        ])}
      />
    </div>
  );
}
