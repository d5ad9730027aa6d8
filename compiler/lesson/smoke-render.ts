import { createRequire } from 'node:module';
import { format } from 'node:util';
import { getMDXComponent } from 'mdx-bundler/client';
import type { ComponentType, ReactNode } from 'react';
import { getFileStart, type SourceLocation } from '../diagnostics/diagnostics.ts';
import { WIDGETS } from '../widgets/registry.ts';

const require = createRequire(import.meta.url);

/** Renders a component once, and returns the message of any error that it throws. */
export function getRenderError(
  load: (require: NodeJS.Require) => ComponentType<object>,
  props: object | undefined,
  onWarning: (message: string) => void,
): string | undefined {
  const { createElement }: typeof import('react') = require('react');
  const { renderToStaticMarkup }: typeof import('react-dom/server') = require('react-dom/server');
  // React reports warnings only through `console.error`. Rendering is synchronous, so no other output is captured.
  const { error: logError } = console;
  console.error = (...values) =>
    onWarning(
      format(...values)
        .replace(/\s+/g, ' ')
        .trim(),
    );
  try {
    renderToStaticMarkup(createElement(load(require), props));
  } catch (error) {
    return error instanceof Error ? error.message : String(error);
  } finally {
    console.error = logError;
  }
}

/** Returns the location of the first prop or tag in `source` that React's `message` quotes, or the file's start. */
export function locateWarning(message: string, file: string, source: string): SourceLocation {
  const lines = source.split('\n');
  for (const [, name] of message.matchAll(/[`<"]([\w-]+)/g)) {
    const pattern = new RegExp(`(?<![\\w-])${name}=|<${name}\\b`);
    const index = lines.findIndex((text) => pattern.test(text));
    if (index !== -1) return { file, line: index + 1, column: (lines[index]?.search(pattern) ?? 0) + 1 };
  }
  return getFileStart(file);
}

/** Renders a compiled lesson with stubs for the built-in components, and returns the message of any error. */
export function getLessonRenderError(code: string, onWarning: (message: string) => void) {
  const StubComponent = ({ children }: { children?: ReactNode }) => children;
  const components = Object.fromEntries(
    [...Object.keys(WIDGETS), 'CodeBlock', 'GithubAlert', 'Part', 'Island', 'Formula', 'MermaidDiagram'].map(
      (name) => [name, StubComponent],
    ),
  );
  return getRenderError(() => getMDXComponent(code) as ComponentType<object>, { components }, onWarning);
}
