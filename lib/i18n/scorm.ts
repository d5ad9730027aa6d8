import { defineStringTable } from './translator.ts';

export const scormStrings = defineStringTable('scorm', {
  storageNotice:
    'Your learning platform saves which lessons, questions and goals you have completed. Your code, written answers and attempts stay in this browser: to take them to another device, export them from the progress page.',
  dismiss: 'Dismiss',
  notLaunched: 'This page is not connected to a learning platform. Open the course from there.',
  commitFailed:
    'Your learning platform has not saved your latest results. Keep this page open while it tries again, or export your work from the progress page.',
  offline: 'A course on a learning platform can’t be saved for offline use.',
  confirmReset:
    'Erase your code, written answers and attempts from this browser? This can’t be undone. Your learning platform keeps your results.',
  erased: 'Your work has been erased from this browser. Your results are kept.',
});
