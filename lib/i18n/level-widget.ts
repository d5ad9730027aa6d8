import { defineStringTable } from './translator.ts';

export const levelWidgetStrings = defineStringTable('levelWidget', {
  scenariosAdded:
    '{n} scenario has been added since you passed. Your pass still counts.|{n} scenarios have been added since you passed. Your pass still counts.',
  types: 'The types in types.ts',
  sourceExcerpt: 'Your code at this step',
  listScope: 'The message list has everything that happened. The Request tab has what your loop sent.',
  report: 'The report that your code returned',
  returned: 'Your function returned {value}.',
  sourceLine: '{path}, line {line}',
});
