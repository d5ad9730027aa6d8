import { useId } from 'react';

interface RadioGroupProps<Value> {
  label: string;
  options: readonly (readonly [value: Value, label: string])[];
  value: Value | undefined;
  onChange: (value: Value) => void;
}

/** Radio buttons styled as a segmented control. */
export function RadioGroup<Value>({ label, options, value, onChange }: RadioGroupProps<Value>) {
  const name = useId();
  return (
    <div className="radio-group" role="radiogroup" aria-label={label}>
      {options.map(([option, text], index) => (
        <label key={index}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          {text}
        </label>
      ))}
    </div>
  );
}
