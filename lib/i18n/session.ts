import { defineStringTable } from './translator.ts';

/** The keys other than the last two are the values of `SessionDecision.kind`. */
export const sessionStrings = defineStringTable('session', {
  retry: 'The model call failed. Pi waits {seconds} s before retry {attempt} of {maxRetries}.',
  compaction: 'The request was too long. Pi asks for a summary of the older messages before it tries again.',
  permanentError: 'The model call failed with an error that Pi does not retry.',
  retryLimit: 'The model call failed, and Pi has no retries left.',
  repeatedOverflow: 'The request was too long again, and Pi attempts only one recovery.',
  nothingToCompact: 'The request was too long, and no message is old enough to summarise.',
  runEnds: 'The run is over.',
  runContinues: 'The run continues, because a message is queued.',
});
