import * as React from 'react';
import * as jsxRuntime from 'react/jsx-runtime';
import * as ReactDOM from 'react-dom';
import { ErrorBoundary } from '../ui/error-boundary.tsx';

const SHARED_MODULES: Record<string, unknown> = {
  react: React,
  'react/jsx-runtime': jsxRuntime,
  'react-dom': ReactDOM,
};

type IslandComponent = React.ComponentType<object>;

/** Loads an author's separately bundled component and renders it with the page's React. */
export default function Island({
  script,
  css,
  props,
  failureText,
  children,
}: {
  script: string;
  css?: string;
  props?: object;
  /** Shown if the script fails to download, or throws. */
  failureText: string;
  children?: React.ReactNode;
}) {
  const [loaded, setLoaded] = React.useState<{ Component: IslandComponent }>();
  const [loadError, setLoadError] = React.useState<string>();
  React.useEffect(() => {
    import(/* turbopackIgnore: true */ script)
      .then((module: { default: (require: (name: string) => unknown) => IslandComponent }) =>
        setLoaded({ Component: module.default((name) => SHARED_MODULES[name]) }),
      )
      .catch((error: unknown) => setLoadError(String(error)));
  }, [script]);
  const renderError = (message: string) => (
    <>
      <span className="bad" role="alert" style={{ display: 'block' }}>
        {failureText} <small dir="ltr">{message}</small>
      </span>
      {children}
    </>
  );
  if (loadError) return renderError(loadError);
  return (
    <ErrorBoundary key={script} renderError={renderError}>
      {css && <link rel="stylesheet" href={css} precedence="island" />}
      {loaded ? React.createElement(loaded.Component, props, children) : children}
    </ErrorBoundary>
  );
}
