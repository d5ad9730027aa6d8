import { useId, useState } from 'react';
import { costStrings } from '#lib/i18n/cost.ts';
import type { Prices } from '#machines/cost/prefix-cache.ts';
import { useTranslator } from '../../providers/course-provider.tsx';

const PRICE_KINDS = ['input', 'cacheWrite', 'cacheRead', 'output'] as const;
const MAX_PRICE = 1000;

interface RangeFieldProps {
  label: string;
  value: number;
  min: number;
  max: number;
  onChange: (value: number) => void;
}

export function RangeField({ label, onChange, ...range }: RangeFieldProps) {
  const id = useId();
  return (
    <div className="slider needs-script">
      <label htmlFor={id}>{label}</label>
      <input id={id} type="range" {...range} onChange={(event) => onChange(event.target.valueAsNumber)} />
      <b aria-hidden>{range.value}</b>
    </div>
  );
}

/** Calls `onChange` only with valid prices. A field keeps invalid text, so that it can be edited. */
export function PriceFields({ prices, onChange }: { prices: Prices; onChange: (prices: Prices) => void }) {
  const t = useTranslator(costStrings);
  const [invalidKinds, setInvalidKinds] = useState<Partial<Record<keyof Prices, boolean>>>({});
  function updatePrice(kind: keyof Prices, price: number) {
    const isValid = price >= 0 && price <= MAX_PRICE;
    setInvalidKinds({ ...invalidKinds, [kind]: !isValid });
    if (isValid) onChange({ ...prices, [kind]: price });
  }
  const [initialPrices] = useState(prices);
  return (
    <fieldset className="cost-prices">
      <legend>{t('prices')}</legend>
      {PRICE_KINDS.map((kind) => (
        <label key={kind}>
          {t(`${kind}Price`)}
          <input
            type="number"
            inputMode="decimal"
            autoComplete="off"
            min={0}
            max={MAX_PRICE}
            step="any"
            defaultValue={initialPrices[kind]}
            aria-invalid={invalidKinds[kind]}
            onChange={(event) => updatePrice(kind, event.target.valueAsNumber)}
          />
        </label>
      ))}
      {Object.values(invalidKinds).includes(true) && (
        <p role="alert">{t('invalidPrice', { max: MAX_PRICE })}</p>
      )}
    </fieldset>
  );
}
