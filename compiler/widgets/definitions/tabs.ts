import { createObjectSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';
import { isJsxElement, getAttributeValue } from '../jsx.ts';

export const tabsWidget = defineWidget({
  name: 'Tabs',
  propsSchema: createObjectSchema({}),
  hasChildren: true,
  compileData(_props, node, { diagnostics, getLocation }) {
    const labels: string[] = [];
    for (const child of node.children) {
      if (!isJsxElement(child) || child.name !== 'Tab')
        return diagnostics.addError(
          getLocation(node),
          '<Tabs> renders only its <Tab> children.',
          'Put everything inside a <Tab label="…">.',
        );
      // A tab's only prop is its label, which the tab's own schema validates.
      const [label] = child.attributes;
      labels.push(label?.type === 'mdxJsxAttribute' ? String(getAttributeValue(label)).trim() : '');
    }
    return { labels };
  },
});
