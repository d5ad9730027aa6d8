import { createObjectSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';
import { isJsxElement } from '../jsx.ts';

export const walkthroughWidget = defineWidget({
  name: 'Walkthrough',
  propsSchema: createObjectSchema({}),
  hasChildren: true,
  compileData(_props, node, { diagnostics, getLocation }) {
    const stepperCount = node.children.filter(
      (child) => isJsxElement(child) && child.name === 'Stepper',
    ).length;
    if (stepperCount === 1) return {};
    return diagnostics.addError(
      getLocation(node),
      `<Walkthrough> requires one <Stepper>, and this one has ${stepperCount}.`,
      'Put the stepper on a line of its own, among the paragraphs that discuss it.',
    );
  },
});
