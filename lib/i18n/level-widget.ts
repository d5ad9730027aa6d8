import { defineStringTable } from './translator.ts';

export const levelWidgetStrings = defineStringTable('levelWidget', {
  scenariosAdded:
    '{n} scenario has been added since you passed. Your pass still counts.|{n} scenarios have been added since you passed. Your pass still counts.',
  noPreviousCode:
    'You have no {language} code for the previous level. Write it there, or start from an example that solves that level.',
  previousCodeRequired:
    'This level continues from your {language} code for the previous level. Write it there first.',
  types: 'The types in types.ts',
  sourceExcerpt: 'Your code at this step',
  report: 'The report that your code returned',
  listScope:
    'The message list has everything that happened in this run. The Request tab shows each request as it was sent.',
  returned: 'Your function returned {value}.',
  sourceLine: '{path}, line {line}',
});
