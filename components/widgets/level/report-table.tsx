import { levelWidgetStrings } from '#lib/i18n/level-widget.ts';
import { useTranslator } from '../../providers/course-provider.tsx';

/** See `ScenarioResult.reportRows`. */
export function ReportTable({ rows: [headers = [], ...rows] }: { rows: string[][] }) {
  const t = useTranslator(levelWidgetStrings);
  return (
    <div className="level-report" role="region" aria-label={t('report')} tabIndex={0}>
      <table>
        <caption>{t('report')}</caption>
        <thead>
          <tr>
            {headers.map((header, index) => (header ? <th key={index}>{header}</th> : <td key={index} />))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, ...values]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              {values.map((value, index) => (
                <td key={index}>{value}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
