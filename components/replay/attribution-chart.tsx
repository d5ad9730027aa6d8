import { diagnosisStrings } from '#lib/i18n/diagnosis.ts';
import { listInputShares, type InputSource } from '#lib/logs/diagnosis/token-attribution.ts';
import { useTranslator } from '../providers/course-provider.tsx';

export function AttributionChart({ tokensBySource }: { tokensBySource: Record<InputSource, number> }) {
  const t = useTranslator(diagnosisStrings);
  const { totalTokens, shares } = listInputShares(tokensBySource);
  return (
    <div className="attribution">
      <table>
        <caption>{t('attribution', { tokens: t.formatNumber(totalTokens) })}</caption>
        <thead>
          <tr>
            <th>{t('source')}</th>
            <th>{t('tokens')}</th>
            <th>{t('share')}</th>
          </tr>
        </thead>
        <tbody>
          {shares.map(({ source, tokens, percent }) => (
            <tr key={source} data-source={source}>
              <th scope="row">
                {t(source)}
                <span style={{ width: `${percent}%` }} />
              </th>
              <td>{t.formatNumber(tokens)}</td>
              <td>{t.formatNumber(percent, 1)}%</td>
            </tr>
          ))}
        </tbody>
      </table>
      <small>{t('attributionMethod')}</small>
    </div>
  );
}
