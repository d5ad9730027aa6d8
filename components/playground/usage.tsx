import type { ReactNode } from 'react';
import { playgroundStrings } from '#lib/i18n/playground.ts';
import type { RunPolicy } from '#lib/playground/run/types.ts';
import type { UsageTotal } from '#lib/playground/run/usage.ts';
import { useTranslator } from '../providers/course-provider.tsx';

export function useTokenFormatter() {
  const t = useTranslator(playgroundStrings);
  return (tokenCount: number, isEstimate: boolean) => `${isEstimate ? '≈' : ''}${t.formatNumber(tokenCount)}`;
}

/** The latest run's usage against its limits. */
export function UsageMeters({
  usage,
  policy,
  children,
}: {
  usage: UsageTotal;
  policy: RunPolicy;
  children?: ReactNode;
}) {
  const t = useTranslator(playgroundStrings);
  const formatTokens = useTokenFormatter();
  const meters = [
    ['turnUsage', usage.modelCallCount, policy.maxTurns, false],
    ['tokenUsage', usage.inputTokens + usage.outputTokens, policy.maxTokens, usage.isEstimate],
  ] as const;
  return (
    <div className="usage-meters" role="group" aria-label={t('usage')}>
      {meters.map(([key, used, limit, isEstimate]) => (
        <p key={key}>
          {t(key, { used: formatTokens(used, isEstimate), limit: t.formatNumber(limit) })}
          <i aria-hidden style={{ '--fraction': Math.min(1, used / limit) }} />
        </p>
      ))}
      {children}
    </div>
  );
}
