import { defineStringTable } from './translator.ts';

export const ownLoopStrings = defineStringTable('ownLoop', {
  loop: 'Loop',
  courseLoop: 'The course’s loop',
  noSavedLoop: 'Your own loop, once you have written one in a level',
  savedLoop: 'Your loop from {level} ({language})',
  continuePrompt: 'Continue.',
  diverged:
    'Your loop made different calls when it was run again with the same replies. Make the order of its calls independent of random numbers and the time.',
  endless: 'Your loop ran for too long without calling the model. Look for a loop that never ends.',
  exception: 'Your loop ended with an error: {error}',
  exceptionAtLine: 'Your loop ended with an error at line {line}: {error}',
  unknownCall: 'The playground runs only the tool calls of the latest response, each once.',
  unansweredCall: 'The loop did not run this call.',
});
