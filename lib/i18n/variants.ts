import { defineStringTable } from './translator.ts';

export const variantStrings = defineStringTable('variants', {
  title: 'Change the tool or the prompt',
  noResult: 'When no fact matches, search returns',
  instruction: 'Add to the system prompt',
  noInstruction: 'Nothing',
  modelCalls: 'model call|model calls',
  tokens: 'tokens sent (estimate)',
  costShare: 'of the tokens of the original run',
  answered: 'The model answered:',
  stopped: 'The step limit stopped the run before the model answered.',
});
