import { defineStringTable } from './translator.ts';

/** Only a Server Component reads this table, so it is in no client bundle. */
export const predictionStrings = defineStringTable('predictions', {
  kind: 'Predict',
  given: 'Your prediction',
  result: 'Result',
  commit: 'Predict and play',
  play: 'Play the run',
  skip: 'Skip',
  skipped: 'Skipped. The result appears when the run reaches it.',
  close: 'Dismiss',
  yes: 'Yes',
  no: 'No',
});
