import { createObjectSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';
import { idSchema } from '../prop-schemas.ts';
import { createPart, QUESTION_DEFAULTS, splitPrompt } from '../question-parts.ts';

export const revealWidget = defineWidget({
  name: 'Reveal',
  ...QUESTION_DEFAULTS,
  propsSchema: createObjectSchema({ id: idSchema }),
  minutes: 1,
  compileData(_props, node, { diagnostics, getLocation }) {
    const { prompt, label, lastBlock } = splitPrompt(node);
    if (lastBlock?.type !== 'blockquote')
      return diagnostics.addError(
        getLocation(node),
        '<Reveal> has no answer.',
        'After the prompt, write "> " and the answer.',
      );
    node.children = [createPart('prompt', prompt), createPart('reason', lastBlock.children)];
    return { label };
  },
  describeTask: () => ({ category: 'written' }),
});
