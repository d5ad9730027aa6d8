import { defineStringTable } from './translator.ts';

export const routeStrings = defineStringTable('route', {
  start: 'Take this route',
  resume: 'Continue: {title}',
  doneCount: '{n} of {total} lessons done',
});
