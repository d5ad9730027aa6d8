import { toString } from 'mdast-util-to-string';
import type { Answer } from '#lib/progress/records.ts';
import { createObjectSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';
import { idSchema } from '../prop-schemas.ts';
import { createOptionParts, createPart, QUESTION_DEFAULTS, splitPrompt } from '../question-parts.ts';

export const sortWidget = defineWidget({
  name: 'Sort',
  ...QUESTION_DEFAULTS,
  propsSchema: createObjectSchema({ id: idSchema }),
  minutes: 1,
  compileData(_props, node, context) {
    const { prompt, label, lastBlock } = splitPrompt(node);
    const groups = (lastBlock?.type === 'list' ? lastBlock.children : []).map(
      ({ children: [name, list, ...otherBlocks] }) =>
        name?.type === 'paragraph' && list?.type === 'list' && otherBlocks.length === 0
          ? { name: toString(name), items: list.children }
          : undefined,
    );
    if (groups.length < 2 || !groups.every((group) => group !== undefined))
      return context.diagnostics.addError(
        context.getLocation(node),
        '<Sort> requires a prompt and then two or more groups of cases.',
        'End it with a list of groups, each with its cases as a nested list.',
      );
    // The cases are sorted alphabetically, because their source order reveals the groups.
    const cases = groups
      .flatMap(({ items }, groupIndex) => items.map((item) => ({ item, groupIndex })))
      .map((entry, sourceIndex) => ({ ...entry, sourceIndex }))
      .sort((a, b) => toString(a.item).localeCompare(toString(b.item), 'en'));
    node.children = [
      createPart('prompt', prompt),
      ...cases.flatMap(({ item }) => createOptionParts(item, context)),
    ];
    return {
      label,
      groups: groups.map(({ name }) => name),
      correctGroups: cases.map(({ groupIndex }) => groupIndex),
      order: cases.map(({ sourceIndex }) => sourceIndex),
      labels: cases.map(({ item }) => toString(item.children[0])),
    };
  },
  describeTask({ labels, groups, correctGroups, order }) {
    const formatPlacement = (caseIndex: number, groupIndex: number) =>
      `${labels[caseIndex]} → ${groups[groupIndex]}`;
    function listMistakes({ given, order: storedOrder = order }: Answer): string[] {
      if (typeof given === 'string') return [];
      return order.flatMap((sourceIndex, caseIndex) => {
        const groupIndex = given[storedOrder.indexOf(sourceIndex)] ?? -1;
        const isMistake = groups[groupIndex] !== undefined && groupIndex !== correctGroups[caseIndex];
        return isMistake ? formatPlacement(caseIndex, groupIndex) : [];
      });
    }
    const correctChoices = correctGroups.map((groupIndex, caseIndex) =>
      formatPlacement(caseIndex, groupIndex),
    );
    return { category: 'question', correctChoices, listMistakes };
  },
});
