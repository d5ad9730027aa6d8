'use client';

import { useEffect, useId, useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { TabList } from '../ui/tab-list.tsx';
import './tabs.css';

/** Returns the element that `hash` names, directly or as the stepper of a step link, or `null`. */
function findHashTarget(hash: string) {
  const parameters = new URLSearchParams(hash.slice(1).replaceAll('+', '%2B'));
  const [id = ''] = parameters.keys();
  return document.getElementById(parameters.get('run') || id);
}

export function Tabs({ labels, panels }: { labels: string[]; panels: ReactNode[] }) {
  const id = useId();
  const [selected, setSelected] = useState(0);
  const containerRef = useRef<HTMLDivElement>(null);
  useEffect(() => {
    function revealTarget() {
      const target = findHashTarget(location.hash);
      const panelElements = containerRef.current?.querySelectorAll(':scope > [role=tabpanel]') ?? [];
      const index = [...panelElements].findIndex((panel) => panel.contains(target));
      if (index === -1) return;
      flushSync(() => setSelected(index));
      target?.scrollIntoView();
    }
    // A link to the current hash fires no `hashchange`.
    function onClick({ target }: MouseEvent) {
      if (target instanceof Element && target.closest('a')?.href === location.href) revealTarget();
    }
    const controller = new AbortController();
    addEventListener('hashchange', revealTarget, { signal: controller.signal });
    addEventListener('click', onClick, { signal: controller.signal });
    // `flushSync` cannot run inside an effect.
    queueMicrotask(revealTarget);
    return () => controller.abort();
  }, []);
  return (
    <div className="tabbed" ref={containerRef}>
      <TabList id={id} tabs={labels} selected={selected} onSelect={setSelected} />
      {panels.map((panel, index) => (
        <div
          key={index}
          role="tabpanel"
          aria-labelledby={`${id}-${index}`}
          data-label={labels[index]}
          className={index === selected ? undefined : 'print-only'}
        >
          {panel}
        </div>
      ))}
    </div>
  );
}
