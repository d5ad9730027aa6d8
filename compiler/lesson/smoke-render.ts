import { createRequire } from 'node:module';
import type { ComponentType, ReactNode } from 'react';
import { WIDGETS } from '../widgets/registry.ts';

const require = createRequire(import.meta.url);

/** Renders a component once, and returns the message of any error that it throws. React is loaded on first use. */
export function getRenderError(
  load: (require: NodeJS.Require) => ComponentType<object>,
  props: object = {},
): string | undefined {
  const { createElement }: typeof import('react') = require('react');
  const { renderToStaticMarkup }: typeof import('react-dom/server') = require('react-dom/server');
  try {
    renderToStaticMarkup(createElement(load(require), props));
  } catch (error) {
    return error instanceof Error ? error.message : String(error);
  }
}

/** Renders a compiled lesson with stubs for the built-in components, and returns the message of any error. */
export function getLessonRenderError(code: string): string | undefined {
  const StubComponent = ({ children }: { children?: ReactNode }) => children;
  const components = Object.fromEntries(
    [...Object.keys(WIDGETS), 'CodeBlock', 'GithubAlert', 'Part', 'Island', 'Formula', 'MermaidDiagram'].map(
      (name) => [name, StubComponent],
    ),
  );
  return getRenderError((load) => load('mdx-bundler/client').getMDXComponent(code), { components });
}
