import { defineStringTable } from './translator.ts';

export const levelStrings = defineStringTable('levels', {
  language: 'Language',
  editor: 'Your loop',
  partEditor: 'Your {path}',
  grade: 'Run the scenarios',
  grading: 'Running…',
  runtimeFailed:
    'The runtime failed, so your code has not been graded. Check your connection and run it again.',
  scenarios: 'Scenarios',
  earlierScenarios: '{n} scenario from earlier levels|{n} scenarios from earlier levels',
  passed: 'passed',
  failed: 'failed',
  notRun: 'not run',
  levelPassed:
    'Level passed. Your loop handled the scenario.|Level passed. Your loop handled all {n} scenarios.',
  partPassed:
    'Level passed. Your code handled the scenario.|Level passed. Your code handled all {n} scenarios.',
  passedBefore: 'Passed',
  passedEarlier: 'Passed earlier',
  failedScenario: 'Failed: {name}.',
  outdated: 'These results are for the code as it was when you ran it.',
  printed: 'What your code printed',
  resetQuestion: 'Replace your code? What you wrote stays available below, among your other versions.',
  resetToOwn: 'Start from my previous level',
  resetToExample: 'Start from the example',
  resetToStarter: 'Restore the starter code',
  replace: 'Replace it',
  download: 'Download as a project',
  downloadFailed: 'The download could not be prepared. Check your connection.',

  invalidRequest: 'Request {request} was rejected with 400: {reason}.',
  missingResult:
    'Request {request} has no result for {id}, so it was rejected with 400. The result of every tool call must directly follow the assistant message that made it.',
  orphanResult:
    'Request {request} has a result for {id} that does not follow an assistant message with that tool call, so it was rejected with 400.',
  missingThinking:
    'Request {request} has the tool call {id} without the thinking that preceded it, so it was rejected with 400. Send the response back unchanged.',
  modifiedThinking:
    'Request {request} has thinking that does not match its signature, so it was rejected with 400. Send the response back unchanged.',
  noTools: 'Request {request} has no tools, so the model cannot make a tool call.',
  noPrompt:
    'Request {request} does not contain the prompt {prompt}. The provider remembers nothing between requests.',
  onlySystemMessage:
    'Request {request} keeps the system message but no longer contains the prompt {prompt}, so the model has lost its task. messages[0] is the system message, and the prompt follows it.',
  systemMessageLost:
    'Request {request} no longer has a system message, so the model has lost its instructions. Keep it when you remove old turns.',
  userMessageLost:
    'Request {request} no longer contains the user’s message {text}, so the model can no longer follow it. Keep the user’s messages when you remove old turns.',
  malformedArguments:
    'Request {request} resends the arguments of {id}, which are not a JSON object, so it was rejected with 400. Replace them with an empty JSON object in the transcript.',
  falseSuccess:
    'In request {request}, the result for {id} ({call}) is {actual}, which reads as a success, but that tool call did not run. Say why it did not, so that the model does not build on it.',
  historyLost:
    'Request {request} does not contain the tool call {id} and its result. The provider remembers nothing between requests.',
  notExecuted: 'Request {request} has a result for {id} ({call}), but your loop did not run that tool call.',
  wrongResult:
    'In request {request}, the result for {id} ({call}) should contain the tool’s output {expected}, but it is {actual}.',
  emptyResult:
    'In request {request}, the result for {id} ({call}) is empty, so the model cannot tell what happened.',
  toolNotNamed:
    'In request {request}, the result for {id} ({call}) is {actual}. Name the unknown tool, or the tools that exist, so that the model can correct itself.',
  truncatedTooMuch:
    'In request {request}, the result for {id} ({call}) is cut to {length} characters. Keep at least {limit}.',
  truncatedSilently:
    'In request {request}, the result for {id} ({call}) is cut without a notice, so the model would take it for the whole output.',
  unexpectedExecution:
    'After request {request}, your loop ran {tool} with {args}, which the last response did not ask for.',
  executedTwice: 'After request {request}, your loop ran {id} ({call}) a second time.',
  executedDenied: 'After request {request}, your loop ran {id} ({call}), which the user would not approve.',
  askedNeedlessly:
    'After request {request}, your loop asked the user about {id} ({call}), which should run without a question.',
  executedAfterAbort: 'After request {request}, your loop ran {id} ({call}) although the user had aborted.',
  executedAfterConfirmation:
    'After request {request}, your loop ran {id} ({call}) although the user had aborted while the question was open. Check for an abort again after confirm returns.',
  retriedAfterAbort:
    'Your loop sent request {request} although the user had aborted during the wait. Check for an abort after each wait, before you retry.',
  requestAfterAbort: 'Your loop sent request {request} although the user had aborted.',
  requestAfterEnd:
    'Your loop sent request {request}, but the previous response had no tool call, so it should have returned.',
  steeringMissing:
    'By request {request}, your loop had not passed on the steering message {text}, which was waiting.',
  followUpMissing:
    'By request {request}, your loop had not passed on the follow-up {text}, which was due after the closing answer.',
  followUpEarly:
    'Request {request} contains a follow-up, which should wait until the model gives a closing answer.',
  retriedFatal: 'Request {request} retries after a {status} error, which a retry cannot fix.',
  retriedAtOnce: 'Request {request} retries after a {status} error without waiting.',
  retriedEarly:
    'Request {request} retries after {actual} s, but the Retry-After header asked for {expected} s.',
  noBackoff:
    'Request {request} is the third retry after the same wait of {seconds} s. Wait longer after each failure.',
  backoffTooLong:
    'Request {request} is the first retry, after a wait of {seconds} s. Wait at most {limit} s, and check your units: time.sleep takes seconds, and setTimeout takes milliseconds.',
  backoffTooShort:
    'Request {request} is the third retry within {seconds} s, which is too short for a server to recover. Start with about a second: time.sleep takes seconds, and setTimeout takes milliseconds.',
  retriedForever:
    'Request {request} is still retrying after a {status} error. Give up after at most {limit} retries.',
  gaveUp:
    'Your loop gave up at request {request}, after a {status} error and {count} retries. Retry at least {limit} times.',
  errorHidden:
    'Request {request} failed with a {status} error, but your loop returned as if it had finished. Raise the error, or return the reason "error".',
  contextOverflow:
    'At request {request}, the context has {tokens} tokens and the window holds {window}, so the provider rejects it with 400.',
  stepLimitExceeded: 'Your loop sent request {request}, but the step limit is {limit} turns.',
  repeatUnchecked:
    'Your loop sent request {request} although the model keeps repeating its tool calls. It should stop within {limit} turns.',
  noRequest: 'Your loop returned without sending the prompt to the model.',
  returnedEarly:
    'Your loop returned after request {request}, but that response had a tool call, so the model had not finished.',
  stoppedEarly:
    'Your loop stopped after request {request} with the reason {reason}, but it should have continued.',
  falseRepeat:
    'Your loop stopped after request {request} with the reason {reason}, but it should have continued. A tool call is a repeat only if its name, arguments and result all match an earlier one. A changed result is progress.',
  cutOffHidden:
    'The response to request {request} was cut off: its finish_reason is "length". Your loop reported it as done. Return the reason "cut_off", or ask the model to continue.',
  refusalHidden:
    'The response to request {request} was a refusal, with its text in the message’s refusal field. Your loop reported it as done. Return the reason "refused".',
  wrongText:
    'After request {request}, your loop should return the model’s last text, {expected}, but it returned {actual}.',
  wrongReason:
    'After request {request}, your loop should return the reason "{expected}", but it returned {actual}.',
  exception: 'Your code failed: {error}',
  exceptionAtLine: 'Line {line} failed: {error}',
  endlessLoop:
    'Your code was stopped near line {line}, because it kept running without returning. Look for a loop whose condition never changes.',
  timedOut: 'Your code was stopped after {seconds} seconds. Look for a loop whose condition never changes.',
});
