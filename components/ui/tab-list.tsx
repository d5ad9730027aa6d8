import type { KeyboardEvent } from 'react';
import { getArrowKeys } from './arrow-keys.ts';

interface TabListProps {
  /** Tab `n` has the element id `<id>-<n>`, for its panel's `aria-labelledby`. */
  id: string;
  label?: string;
  tabs: string[];
  selected: number;
  onSelect: (index: number) => void;
}

export function TabList({ id, label, tabs, selected, onSelect }: TabListProps) {
  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    const [backKey, forwardKey] = getArrowKeys(event.currentTarget);
    const target = { [forwardKey]: selected + 1, [backKey]: selected - 1, Home: 0, End: -1 }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    const index = (target + tabs.length) % tabs.length;
    onSelect(index);
    event.currentTarget.querySelectorAll('button')[index]?.focus();
  }
  return (
    <div className="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {tabs.map((tab, index) => (
        <button
          key={index}
          id={`${id}-${index}`}
          role="tab"
          aria-selected={index === selected}
          tabIndex={index === selected ? 0 : -1}
          onClick={() => onSelect(index)}
        >
          {tab}
        </button>
      ))}
    </div>
  );
}
