import { defineStringTable } from './translator.ts';

export const progressStrings = defineStringTable('progress', {
  lead: 'Your progress is stored only in this browser. Export it to move it to another device.',
  lessonsDone: 'lessons done',
  answersRight: 'questions right',
  goalsMet: 'goals met',
  ofTotal: '{n} of {total}',
  missed: 'To try again',
  nothingMissed: 'No wrong answers to revisit.',
  byLesson: 'By lesson',
  lesson: 'Lesson',
  done: 'Done',
  questions: 'Questions',
  goals: 'Goals',
  yes: 'Yes',
  no: 'Not yet',
  carry: 'Move or reset',
  name: 'Your name (optional)',
  nameLead:
    'It goes into the exported file, so that an instructor can tell whose it is. This site sends it nowhere.',
  export: 'Export progress',
  import: 'Import progress',
  imported: 'Added {n} record.|Added {n} records.',
  importedReplaced:
    'Replaced {n} record with a better or later one.|Replaced {n} records with better or later ones.',
  importedAlternatives:
    'Kept {n} version under “Other versions of your work”.|Kept {n} versions under “Other versions of your work”.',
  importedSome:
    '{n} record could not be read, and was kept as it is.|{n} records could not be read, and were kept as they are.',
  importedNothing: 'That file adds nothing to your progress.',
  alternatives: 'Other versions of your work',
  alternativesLead:
    'An import, a link or another tab produced a second version of this work. Restoring a version swaps it with the one in the lesson.',
  restore: 'Restore this version',
  restored: 'Restored in its lesson: {label}',
  notProgress: 'That file is not exported progress, or is damaged. Nothing was changed.',
  tooLarge: 'That file is too large to be exported progress. Nothing was changed.',
  otherCourse: 'That file holds progress in another course, “{course}”. Nothing was changed.',
  newer:
    'That file comes from a newer version of this site. It has been kept as it is, and your progress is unchanged.',
  reset: 'Reset progress',
  confirm: 'Erase all your progress in this course? This can’t be undone.',
  erase: 'Erase it',
  cancel: 'Cancel',
  erased: 'Your progress has been erased.',
  offline: 'Read offline',
  offlineLead:
    'Lessons are saved as you visit them. Search, exercises, levels, audio, video and linked files may still need a connection until you save them here.',
  save: 'Save the whole course ({mb} MB)',
  withPython: 'Also save the runtime for exercises and levels ({mb} MB)',
  saving: 'Saving the course',
  saved: 'The course is saved for offline use.',
  savedWithoutRuntime:
    'The lessons are saved for offline use. To run exercises and levels offline, also save their runtime.',
  saveFailed: 'The course could not be saved. Check your connection and free space, and try again.',
  unsupported: 'Saving needs a built site that is served over https or from this machine.',
});
