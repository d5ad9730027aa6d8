import { useState } from 'react';
import { costStrings } from '#lib/i18n/cost.ts';
import type { WidgetProps } from '#lib/widget-data.ts';
import {
  computeCost,
  computeUncachedCost,
  EXAMPLE_PRICES,
  sumInputTokens,
  type CachedRequest,
} from '#machines/cost/prefix-cache.ts';
import { sumBy } from '#machines/cost/requests.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { ComparisonTable } from './comparison-table.tsx';
import { PriceFields, RangeField } from './fields.tsx';
import { formatDollars } from './format.ts';
import { TokenChart } from './token-chart.tsx';
import '../labs/labs.css';
import './cost.css';

export default function SubagentLab(props: WidgetProps<'SubagentLab'>) {
  const { id, task, report, remainingTurnCount, directRequests, parentRequests, subagentRequests } = props;
  const t = useTranslator(costStrings);
  const [prices, setPrices] = useState(EXAMPLE_PRICES);
  const [turnCount, setTurnCount] = useState(remainingTurnCount);
  // The subagent runs during the tool call of the parent's first turn.
  const allDelegated = parentRequests.toSpliced(1, 0, ...subagentRequests);
  const truncateRequests = (requests: CachedRequest[]) =>
    requests.slice(0, requests.length - remainingTurnCount + turnCount);
  const [direct, delegated] = [truncateRequests(directRequests), truncateRequests(allDelegated)];
  const createRow = (header: string, formatCell: (requests: CachedRequest[]) => string) => [
    header,
    formatCell(direct),
    formatCell(delegated),
  ];
  const createSeries = (requests: CachedRequest[], isSubagent: boolean) => ({
    label: t(isSubagent ? 'subagent' : 'mainAgent'),
    fill: isSubagent ? ('striped' as const) : ('solid' as const),
    values: requests.map((request) =>
      subagentRequests.includes(request) === isSubagent ? request.inputTokens : 0,
    ),
  });
  const scale = {
    maxTokens: Math.max(...[...directRequests, ...allDelegated].map(({ inputTokens }) => inputTokens)),
    maxBarCount: Math.max(directRequests.length, allDelegated.length),
  };
  return (
    <div id={id} className="lab cost-lab" role="group" aria-label={t('subagentLab')} data-search-ignore="">
      <p>{t('inputTokens')}</p>
      <div className="pair">
        <TokenChart title={t('direct')} series={[createSeries(direct, false)]} {...scale} />
        <TokenChart
          title={t('delegated')}
          series={[createSeries(delegated, false), createSeries(delegated, true)]}
          {...scale}
        />
      </div>
      <RangeField
        label={t('remainingTurns')}
        value={turnCount}
        min={1}
        max={remainingTurnCount}
        onChange={setTurnCount}
      />
      <ComparisonTable
        headers={[t('measure'), t('direct'), t('delegated')]}
        rows={[
          createRow(t('modelCalls'), (requests) =>
            t.formatNumber(sumBy(requests, ({ summarization }) => (summarization ? 2 : 1))),
          ),
          createRow(t('finalContext'), (requests) => t.formatNumber(requests.at(-1)?.inputTokens ?? 0)),
          createRow(t('totalInput'), (requests) => t.formatNumber(sumInputTokens(requests))),
          createRow(t('uncachedTotal'), (requests) =>
            formatDollars(t, computeUncachedCost(requests, prices)),
          ),
          createRow(t('cachedTotal'), (requests) => formatDollars(t, computeCost(requests, prices))),
        ]}
      />
      <details>
        <summary>{t('exchange')}</summary>
        <dl>
          <dt>{t('task')}</dt>
          <dd className="cost-text">{task}</dd>
          <dt>{t('report')}</dt>
          <dd className="cost-text">{report}</dd>
        </dl>
      </details>
      <PriceFields prices={prices} onChange={setPrices} />
    </div>
  );
}
