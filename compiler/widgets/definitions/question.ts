import { toString } from 'mdast-util-to-string';
import { z } from 'zod';
import { createObjectSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';
import { idSchema } from '../prop-schemas.ts';
import {
  createOptionParts,
  createPart,
  parseBareCheckbox,
  QUESTION_DEFAULTS,
  splitPrompt,
} from '../question-parts.ts';
import { describeChoiceQuestion } from '../task-details.ts';

export const questionWidget = defineWidget({
  name: 'Question',
  ...QUESTION_DEFAULTS,
  propsSchema: createObjectSchema({ id: idSchema, multiple: z.boolean().optional() }),
  minutes: 0.5,
  compileData({ multiple }, node, context) {
    const addError = (message: string, hint: string) =>
      context.diagnostics.addError(context.getLocation(node), message, hint);
    const { prompt, label, lastBlock } = splitPrompt(node);
    const items = lastBlock?.type === 'list' ? lastBlock.children : [];
    items.forEach(parseBareCheckbox);
    if (items.length < 2 || items.some(({ checked }) => typeof checked !== 'boolean'))
      return addError(
        '<Question> requires a prompt and then two or more choices.',
        'End it with a list: "- [x] correct" and "- [ ] incorrect".',
      );
    const correctIndexes = items.flatMap(({ checked }, index) => (checked ? index : []));
    if (correctIndexes.length === 0)
      addError('This question has no correct choice.', 'Mark each correct choice with [x].');
    if (multiple === false && correctIndexes.length > 1)
      addError(
        `This question has ${correctIndexes.length} correct choices, but multiple={false} lets a learner select only one.`,
        'Remove multiple={false}, or mark only one choice with [x].',
      );
    node.children = [
      createPart('prompt', prompt),
      ...items.flatMap((item) => createOptionParts(item, context)),
    ];
    // An item's last block is its reason.
    const choiceLabels = items.map(({ children }) =>
      children
        .slice(0, -1)
        .map((block) => toString(block))
        .join(' '),
    );
    return { label, choiceLabels, correctIndexes, multiple };
  },
  describeTask: ({ choiceLabels, correctIndexes }) => describeChoiceQuestion(choiceLabels, correctIndexes),
});
