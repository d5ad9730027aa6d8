'use client';

import { useRouter } from 'next/navigation';
import { useEffect, useState } from 'react';
import type { DiagnosticWithExcerpt } from '#lib/site-data.ts';
import { RELOAD_PATH } from '#lib/routes.ts';

/** In `dev`, refreshes the page after each compilation without losing state, and overlays the diagnostics. */
export function LiveReload() {
  const router = useRouter();
  const [diagnostics, setDiagnostics] = useState<DiagnosticWithExcerpt[]>([]);
  useEffect(() => {
    const source = new EventSource(RELOAD_PATH);
    source.onmessage = ({ data }) => {
      const reloadEvent: { compiledAtMs: number; diagnostics: DiagnosticWithExcerpt[] } = JSON.parse(data);
      setDiagnostics(reloadEvent.diagnostics);
      if (reloadEvent.compiledAtMs > performance.timeOrigin) router.refresh();
    };
    source.addEventListener('restart', () => location.reload());
    return () => source.close();
  }, [router]);
  if (diagnostics.length === 0) return null;
  const hasErrors = diagnostics.some(({ severity }) => severity === 'error');
  const style = {
    position: 'fixed',
    inset: 'auto 0 0',
    zIndex: 9,
    maxHeight: '50vh',
    overflow: 'auto',
    padding: '.5rem 1.5rem',
    background: 'var(--card)',
    borderTop: '3px solid var(--bad)',
  } as const;
  return (
    <details role="alert" open={hasErrors} style={style}>
      <summary>
        {diagnostics.length === 1 ? '1 problem' : `${diagnostics.length} problems`} in the course
      </summary>
      {diagnostics.map(({ file, line, column, severity, message, hint, source, offset }, index) => (
        <div key={index} style={{ margin: '1rem 0' }}>
          <b>{`${file}:${line}:${column}`}</b> <span className="badge bad">{severity}</span> {message}
          {source && <pre style={{ overflow: 'auto' }}>{`${source}\n${' '.repeat(offset)}^`}</pre>}
          <p>{hint}</p>
        </div>
      ))}
    </details>
  );
}
