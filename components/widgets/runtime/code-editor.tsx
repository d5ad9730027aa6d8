import { lazy, Suspense } from 'react';
import { ErrorBoundary } from '../../ui/error-boundary.tsx';
import type { CodeEditorProps } from './code-mirror.tsx';
import './code-editor.css';

const CodeMirror = lazy(() => import('./code-mirror.tsx'));

/** Loads CodeMirror on demand. If the download fails, a plain text area takes its place. */
export function CodeEditor(props: CodeEditorProps) {
  const { label, value, onChange } = props;
  const renderTextArea = () => (
    <textarea
      className="mono"
      aria-label={label}
      rows={12}
      wrap="off"
      spellCheck={false}
      autoCapitalize="off"
      value={value}
      onChange={(event) => onChange?.(event.target.value)}
    />
  );
  return (
    <ErrorBoundary renderError={renderTextArea}>
      <Suspense fallback={<div className="code-editor" aria-busy />}>
        <CodeMirror {...props} />
      </Suspense>
    </ErrorBoundary>
  );
}
