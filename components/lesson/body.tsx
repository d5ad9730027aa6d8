import { getMDXComponent } from 'mdx-bundler/client';
import { createElement, type ComponentProps, type ReactNode } from 'react';
import type { LessonPage } from '#lib/site-data.ts';
import type { WidgetData, WidgetName } from '#lib/widget-data.ts';
import { Callout, CodeBlock, Input, ListItem, Table } from '../widgets/blocks.tsx';
import { Part } from '../widgets/children.tsx';
import { Island } from '../widgets/lazy.tsx';
import { WIDGET_RENDERERS } from '../widgets/registry.tsx';
import { layoutStrings } from '#lib/i18n/layout.ts';
import { getServerTranslator } from '../providers/server-translator.ts';
import { Formula, MermaidDiagram } from './figures.tsx';

const TranslatedIsland = (props: Omit<ComponentProps<typeof Island>, 'failureText'>) => (
  <Island {...props} failureText={getServerTranslator(layoutStrings)('componentFailed')} />
);

const isWidgetName = (name: string): name is WidgetName => Object.hasOwn(WIDGET_RENDERERS, name);

/** Creates the MDX component for the widget `name`. The compiled lesson passes it only an id and children. */
function bindWidgetData<Name extends WidgetName>(name: Name, page: LessonPage) {
  return function BoundWidget({ id, children }: { id: string; children?: ReactNode }) {
    const data: WidgetData[Name] | undefined = page.widgets[name]?.[id];
    if (!data) throw new Error(`Lesson "${page.slug}" has no data for <${name}> with id "${id}".`);
    return WIDGET_RENDERERS[name]({ ...data, id }, children);
  };
}

/** Evaluates mdx-bundler's code in a Server Component, so that no `eval` is sent to a browser. */
export function LessonBody({ page }: { page: LessonPage }) {
  const widgetNames = Object.keys(WIDGET_RENDERERS).filter(isWidgetName);
  const components = {
    ...Object.fromEntries(widgetNames.map((name) => [name, bindWidgetData(name, page)])),
    CodeBlock,
    GithubAlert: Callout,
    Part,
    Island: TranslatedIsland,
    Formula,
    MermaidDiagram,
    table: Table,
    li: ListItem,
    input: Input,
  };
  return createElement(getMDXComponent(page.code), { components });
}
