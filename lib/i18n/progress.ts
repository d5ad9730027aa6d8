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
  exportContents:
    'An export contains your route, the lessons you opened, your first and latest answers, whether each attempt succeeded, your predictions, the hints you used, whether you opened a level’s example solution before passing it, the scenarios your code failed, and the code and messages you wrote in lessons, including drafts and other versions, with the time of each. Anyone you give it to can read all of it. It does not contain your playground conversation or settings.',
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
  importedUnsaved:
    'The import is incomplete: this browser’s storage is blocked or full, and {n} item could not be saved. Keep the file, and import it in a browser that can save it.|The import is incomplete: this browser’s storage is blocked or full, and {n} items could not be saved. Keep the file, and import it in a browser that can save it.',
  importedNothing: 'That file adds nothing to your progress.',
  alternatives: 'Other versions of your work',
  alternativesLead:
    'Other work has replaced these versions. Restoring one swaps it with the version in the lesson.',
  ownVersions: 'Your other version|Your {n} other versions',
  beforeEdit: 'Before you edited it again',
  beforeReset: 'Before you started again',
  beforeRestore: 'Before you restored another version',
  setAsideByImport: 'Set aside in an import',
  replacedByOtherWork: 'Replaced from another tab or a link',
  otherVersion: 'Another version',
  versionRight: 'I had that',
  versionPassed: 'Passed',
  versionSolved: 'Solved',
  lastEdited: 'last edited {time}',
  restoredHere: 'Restored. The version that it replaced is now in this list.',
  restore: 'Restore this version',
  restored: 'Restored in its lesson: {label}',
  notProgress: 'That file is not exported progress, or is damaged. Nothing was changed.',
  tooLarge: 'That file is too large to be exported progress. Nothing was changed.',
  otherCourse: 'That file holds progress in another course, “{course}”. Nothing was changed.',
  newer:
    'That file comes from a newer version of this site. Your progress is unchanged. Keep the file, and import it once this site has been updated.',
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
