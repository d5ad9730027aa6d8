import type { NumberFormatter } from '#lib/i18n/translator.ts';

export const formatDollars = (t: NumberFormatter, amount: number) => `$${t.formatNumber(amount, 3)}`;

export function formatDollarChange(t: NumberFormatter, amount: number) {
  const magnitude = formatDollars(t, Math.abs(amount));
  return magnitude === formatDollars(t, 0) ? magnitude : `${amount < 0 ? '−' : '+'}${magnitude}`;
}
