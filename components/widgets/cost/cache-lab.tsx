import { useMemo, useState } from 'react';
import { costStrings } from '#lib/i18n/cost.ts';
import type { WidgetProps } from '#lib/widget-data.ts';
import { CACHE_EVENTS, simulateCacheScenario, type CacheEvent } from '#machines/cost/cache-scenario.ts';
import {
  applyPrefixCache,
  computeCost,
  computeUncachedCost,
  EXAMPLE_PRICES,
} from '#machines/cost/prefix-cache.ts';
import { listModelRequests } from '#machines/cost/requests.ts';
import { simulateVariant } from '#machines/cost/run-variant.ts';
import type { AgentDefinition } from '#machines/simulation/environment.ts';
import { piAgent } from '#machines/simulation/pi-agent.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { Metric } from '../../ui/metric.tsx';
import { RadioGroup } from '../../ui/radio-group.tsx';
import { PriceFields, RangeField } from './fields.tsx';
import { formatDollarChange, formatDollars } from './format.ts';
import { TokenChart } from './token-chart.tsx';
import '../labs/labs.css';
import './cost.css';

export default function CacheLab({
  id,
  run,
  keepRecentTokens,
  summaryTokens,
  agent = piAgent,
}: WidgetProps<'CacheLab'> & { agent?: AgentDefinition }) {
  const t = useTranslator(costStrings);
  const baseline = useMemo(
    () => applyPrefixCache(listModelRequests(simulateVariant(run, agent))),
    [run, agent],
  );
  const [prices, setPrices] = useState(EXAMPLE_PRICES);
  const [event, setEvent] = useState<CacheEvent>('none');
  const [turnNumber, setTurnNumber] = useState(Math.ceil((2 * baseline.length) / 3));
  const [idleMinutes, setIdleMinutes] = useState(10);
  const requests = useMemo(
    () =>
      simulateCacheScenario(run, agent, { event, turnNumber, idleMinutes, keepRecentTokens, summaryTokens }),
    [run, agent, event, turnNumber, idleMinutes, keepRecentTokens, summaryTokens],
  );
  const { cacheReadTokens = 0, cacheWriteTokens = 0, summarization } = requests[turnNumber - 1] ?? {};
  const cost = computeCost(requests, prices);
  return (
    <div id={id} className="lab cost-lab" role="group" aria-label={t('cacheLab')} data-search-ignore="">
      <div className="needs-script">
        <RadioGroup
          label={t('event')}
          options={CACHE_EVENTS.map((option) => [option, t(option)])}
          value={event}
          onChange={setEvent}
        />
      </div>
      <RangeField
        label={t(event === 'none' ? 'inspectedTurn' : 'eventTurn')}
        value={turnNumber}
        min={2}
        max={baseline.length}
        onChange={setTurnNumber}
      />
      {event === 'idle' && (
        <RangeField label={t('idleMinutes')} value={idleMinutes} min={1} max={15} onChange={setIdleMinutes} />
      )}
      <TokenChart
        title={t('inputTokens')}
        series={[
          {
            label: t('cacheRead'),
            fill: 'solid',
            values: requests.map((request) => request.cacheReadTokens),
          },
          {
            label: t('cacheWrite'),
            fill: 'striped',
            values: requests.map((request) => request.cacheWriteTokens),
          },
        ]}
        maxTokens={Math.max(...[...baseline, ...requests].map(({ inputTokens }) => inputTokens))}
        markedIndex={turnNumber - 1}
      />
      <div role="status">
        <div className="figures">
          <Metric value={formatDollars(t, computeUncachedCost(requests, prices))}>{t('uncachedCost')}</Metric>
          <Metric value={formatDollars(t, cost)}>{t('cachedCost')}</Metric>
          <Metric value={formatDollarChange(t, cost - computeCost(baseline, prices))}>
            {t('costChange')}
          </Metric>
        </div>
        <p className="status-message">
          {t('turnUsage', {
            n: turnNumber,
            read: t.formatNumber(cacheReadTokens),
            written: t.formatNumber(cacheWriteTokens),
          })}{' '}
          {summarization
            ? t('summarization', {
                input: t.formatNumber(summarization.inputTokens),
                output: t.formatNumber(summarization.outputTokens),
              })
            : event === 'compact' && t('nothingToCompact', { n: t.formatNumber(keepRecentTokens) })}
        </p>
      </div>
      <PriceFields prices={prices} onChange={setPrices} />
    </div>
  );
}
