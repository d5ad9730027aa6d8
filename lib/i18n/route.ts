import { defineStringTable } from './translator.ts';

export const routeStrings = defineStringTable('route', {
  start: 'Take this route',
  resume: 'Continue: {title}',
  doneCount: '{n} of {total} lessons done',
  label: 'Route:',
  wholeCourse: 'Whole course',
  position: '{n} of {total}',
  change: 'Change route',
  current: 'Current',
  offRoute: 'This lesson is not on your route.',
  return: 'Back to your route',
  firstSitting: 'A good place to stop',
  ending: 'The end of this route',
  remaining:
    'The route has {n} more lesson, about {minutes} minutes.|The route has {n} more lessons, about {minutes} minutes.',
  remainingHours:
    'The route has {n} more lesson, about {hours} hours.|The route has {n} more lessons, about {hours} hours.',
  sidebarRange: 'Lessons {first}–{last} of {total}. See all',
  markDone: 'Mark this lesson as done',
  unfinishedLevels: 'Levels that you have not passed yet:',
  suggestions: 'To go on with the whole course, open a lesson that this route left out:',
});
