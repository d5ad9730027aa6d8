import { useState } from 'react';
import { consoleStrings } from '#lib/i18n/console.ts';
import { playgroundStrings } from '#lib/i18n/playground.ts';
import type { RunPolicy } from '#lib/playground/run/types.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { Field } from './field.tsx';

/** A positive integer. While the text is not one, the last valid value stays in effect. */
function LimitInput({
  id,
  value,
  onChange,
}: {
  id: string;
  value: number;
  onChange: (value: number) => void;
}) {
  const [text, setText] = useState<string>();
  return (
    <input
      id={id}
      type="number"
      min={1}
      required
      value={text ?? value}
      onChange={({ target }) => {
        setText(target.value);
        if (target.validity.valid) onChange(target.valueAsNumber);
      }}
      onBlur={() => setText(undefined)}
    />
  );
}

export function PolicyFields({
  policy,
  onChange,
}: {
  policy: RunPolicy;
  onChange: (policy: RunPolicy) => void;
}) {
  const t = useTranslator(playgroundStrings);
  const consoleT = useTranslator(consoleStrings);
  return (
    <>
      {(['maxTurns', 'maxTokens'] as const).map((name) => (
        <Field key={name} label={t(name)}>
          {(id) => (
            <LimitInput
              id={id}
              value={policy[name]}
              onChange={(value) => onChange({ ...policy, [name]: value })}
            />
          )}
        </Field>
      ))}
      <Field label={consoleT('gate')}>
        {(id) => (
          <select
            id={id}
            value={policy.gate ?? ''}
            onChange={({ target }) =>
              onChange({ ...policy, gate: (target.value || undefined) as RunPolicy['gate'] })
            }
          >
            <option value="">{consoleT('noGate')}</option>
            <option value="ask">{consoleT('ask')}</option>
            <option value="rule">{consoleT('rule')}</option>
          </select>
        )}
      </Field>
      {policy.gate === 'rule' && (
        <Field label={consoleT('match')} isWide>
          {(id) => (
            <input
              id={id}
              autoCapitalize="off"
              spellCheck={false}
              value={policy.gatePattern}
              onChange={({ target }) => onChange({ ...policy, gatePattern: target.value })}
            />
          )}
        </Field>
      )}
      <small>{t('limitNote')}</small>
    </>
  );
}
