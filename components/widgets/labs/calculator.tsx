import { labStrings } from '#lib/i18n/labs.ts';
import { calculateExpression, type ExpressionNode } from '#machines/tools/calculator.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { useStoredValue } from '../../providers/progress-provider.tsx';
import './labs.css';

function Branch({ sum }: { sum: ExpressionNode }) {
  const t = useTranslator(labStrings);
  if (typeof sum !== 'object')
    return (
      <li>
        <code>{sum}</code>
      </li>
    );
  return (
    <li>
      <code>{sum.operands.length === 1 ? t('sign', { sign: sum.operator }) : sum.operator}</code>
      <ul>
        {sum.operands.map((operand, index) => (
          <Branch key={index} sum={operand} />
        ))}
      </ul>
    </li>
  );
}

export default function Calculator({ id, examples }: { id: string; examples: string[] }) {
  const t = useTranslator(labStrings);
  const [expression = examples[0] ?? '', setExpression] = useStoredValue('input', id);
  const { result, tree } = calculateExpression(expression);
  return (
    <div id={id} className="lab" data-search-ignore="">
      <div className="actions" role="group" aria-label={t('examples')}>
        {examples.map((example) => (
          <button key={example} className="mono" onClick={() => setExpression(example)}>
            {example}
          </button>
        ))}
      </div>
      <label className="actions">
        {t('expression')}{' '}
        <input
          className="mono"
          value={expression}
          autoCapitalize="off"
          spellCheck={false}
          onChange={(event) => setExpression(event.target.value)}
        />
      </label>
      <p role="status" className="status-message">
        {t('observation')} <b className={result.isError ? 'mono bad' : 'mono'}>{result.text}</b>
      </p>
      {tree !== undefined && (
        <ul className="tree" aria-label={t('tree')} tabIndex={0}>
          <Branch sum={tree} />
        </ul>
      )}
    </div>
  );
}
