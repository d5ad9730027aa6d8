import { labStrings } from '#lib/i18n/labs.ts';
import type { WidgetProps } from '#lib/widget-data.ts';
import { getServerTranslator } from '../../providers/server-translator.ts';

/** Compares a run's cost with that of making the same tool calls without a model. */
export function AgentOrScript({ title, summary, toolDurationMs }: WidgetProps<'AgentOrScript'>) {
  const t = getServerTranslator(labStrings);
  const rows = [
    [t('callsRow'), summary.turnCount, 0],
    [t('toolsRow'), summary.callCount, summary.callCount],
    [t('tokensRow'), t.formatNumber(summary.inputTokens), 0],
    [t('secondsRow'), t.formatSeconds(summary.durationMs), t.formatSeconds(toolDurationMs)],
  ];
  return (
    <table className="outcomes">
      <thead>
        <tr>
          {[title, t('asAgent'), t('asScript')].map((name) => (
            <th key={name}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, agent, script]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>{agent}</td>
            <td>{script}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
