import { useId } from 'react';
import { labStrings } from '#lib/i18n/labs.ts';
import { useTranslator } from '../providers/course-provider.tsx';

export function LimitSlider({
  value,
  max,
  onChange,
}: {
  value: number;
  max: number;
  onChange: (value: number) => void;
}) {
  const t = useTranslator(labStrings);
  const id = useId();
  const valueText = t('modelCalls', { n: value });
  return (
    <div className="slider needs-script">
      <label htmlFor={id}>{t('limit')}</label>
      <input
        id={id}
        type="range"
        min={1}
        max={max}
        value={value}
        aria-valuetext={valueText}
        onChange={(event) => onChange(event.target.valueAsNumber)}
      />
      <b>{valueText}</b>
    </div>
  );
}
