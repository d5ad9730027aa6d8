import { defineStringTable } from './translator.ts';

/** Strings that only the stepper's lazily loaded views use. */
export const viewStrings = defineStringTable('views', {
  window: 'Window {n}',
  threshold: 'Threshold {n}',
  runningTotal: 'Running total',
  firstCallBaseline: 'If the context never grew',
  beforeCompaction: 'Before compaction',
  toolResults: 'Tool results',
  otherMessages: 'Other messages',
  unattributed: 'Unattributed',
  sampledColumns: 'Each column is the largest of up to {n} consecutive model calls.',
  stepChanges: 'Changed in this step',
});
