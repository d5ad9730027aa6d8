import { defineStringTable } from './translator.ts';

/** The Machine view's description of each state. The key is the last segment of the state's name. */
export const stateStrings = defineStringTable('states', {
  idle: 'The loop is not running.',
  starting: 'The loop starts.',
  openingTurn: 'A turn begins.',
  delivering: 'Your message enters the transcript.',
  drafting: 'The model has the transcript and is writing. No call starts until it has finished.',
  responded: 'The response has arrived.',
  choosing: 'The batch picks its next move.',
  announcing: 'A call is announced and its arguments are checked.',
  atGate: 'An extension may block the call here. Pi ships with none that does.',
  running: 'Tools are at work. The queues are not read.',
  callEnded: 'A call has its result, good or bad.',
  reporting: 'A result enters the transcript, in request order.',
  betweenTurns: 'The turn is over. This is where the queues are read.',
  compacting: 'A summary takes the place of older messages.',
  ending: 'The loop ends.',
});

/** The Machine view's condition of each transition. The key is its guard, or its event type if it has no guard. */
export const transitionStrings = defineStringTable('transitions', {
  prompt: 'a prompt is sent',
  resume: 'Pi resumes after an error',
  hasMessages: 'a message is due',
  hasMoreMessages: 'another is due',
  response: 'the response is whole, or is aborted',
  hasCalls: 'it holds calls',
  hasResultToAppend: 'a result is due',
  hasCallToStart: 'a call is next',
  isAbortedBeforeExecution: 'aborted before a call began',
  hasUnfinishedCalls: 'calls have yet to end',
  isInvalidCall: 'it cannot run',
  isBlocked: 'it is blocked',
  toolFinished: 'a tool ends',
  mustStop: 'the response failed, or the host says stop',
  needsCompaction: 'there is more to do and the window is full',
  hasPendingWork: 'there are results, steering or a follow-up',
});
