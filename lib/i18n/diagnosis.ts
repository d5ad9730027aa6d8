import { defineStringTable } from './translator.ts';

export const diagnosisStrings = defineStringTable('diagnosis', {
  title: 'Diagnosis',
  noFindings: 'None of the patterns that the diagnosis looks for occurs in this log.',
  estimate: 'estimate',
  turn: 'Turn {n}',
  moreEvidence: '{n} more',
  lesson: 'Lesson: {title}',
  tokenSplit: '{uncachedTokens} uncached, {cachedTokens} cached and {outputTokens} output tokens',

  unrecognizedRecords:
    'One record has a type that the log reader does not recognise: {names}.|{n} records have types that the log reader does not recognise: {names}.',
  unrecognizedTools:
    'One call used a tool whose effects the log reader does not know: {names}.|{n} calls used tools whose effects the log reader does not know: {names}.',
  withheld: 'Findings that depend on what happened there are not reported.',
  withheldForSubagents:
    'Findings that depend on what a subagent did, such as whether it ran the tests, are not reported.',
  historyElsewhere:
    'This log continues the history of thread {threadId}, which is in another file. The tokens of that history and of the system prompt count as unexplained.',
  inheritedHistory:
    'The turns that this log copied from its parent session are omitted. The tokens of that history and of the system prompt count as unexplained.',
  omittedSummaries:
    'The log records no tokens for one compaction, so the token totals leave it out.|The log records no tokens for {n} compactions, so the token totals leave them out.',
  inheritedTokens:
    'This session inherited {inputTokens} input and {outputTokens} output tokens from its parent. They are not in its totals.',

  ownTokens: '{inputTokens} input and {outputTokens} output tokens of its own',
  totalTokens: '{inputTokens} input and {outputTokens} output tokens with its subagents',
  omittedSubagents: 'The token totals leave out one subagent.|The token totals leave out {n} subagents.',
  skippedSubagentLines:
    'The totals leave out one damaged line of a subagent’s log.|The totals leave out {n} damaged lines of subagents’ logs.',
  notOpened: 'Its log was not opened.',
  unreadable: 'Its log could not be read.',
  tooDeep: 'It is nested more than {depth} levels deep.',
  subagentLocation: 'To find it:',
  noCall: 'No recorded call',

  largeMessages:
    'One message accounts for about {percent}% of all input.|{n} messages account for about {percent}% of all input.',
  resultSize: 'The result of “{call}” is {kilobytes} kB.',
  responseSize: 'The model’s response, with its tool calls, is {kilobytes} kB.',
  promptSize: 'Your message is {kilobytes} kB.',
  customSize: 'The context that was added as “{label}” is {kilobytes} kB.',
  sentCount: 'It was sent {n} times: about {percent}% of all input.',
  largeMessagesAdvice:
    'Every later model call resends a message. Ask for part of a file or for filtered output, and compact or start a new session between tasks.',

  largeSystemPrompt: 'The system prompt and tool schemas account for about {percent}% of all input.',
  firstRequest:
    'This request had {recorded} tokens, and about {tokens} of them are not in the log’s messages.',
  excessPromptCost:
    'With its default settings, {agentName} sends up to about {builtInTokens}. At typical token prices, those beyond {allowedTokens} were {percent}% of this session’s cost.',
  largeSystemPromptAdvice:
    'An agent normally resends them with each request. Disable the MCP servers and tools that you do not use, and keep context files short.',

  cacheMisses:
    'One model call missed some or all of the prompt cache.|{n} model calls missed some or all of the prompt cache.',
  cacheRead: '{read} of {tokens} input tokens came from the cache, and the previous request had {previous}.',
  afterIdle: 'It came {minutes} minutes after that one ended.',
  afterModelChange: 'The model changed from {from} to {to}.',
  afterEffortChange: 'The reasoning effort changed from {from} to {to}.',
  afterCompaction: 'It followed a compaction.',
  afterPrompt: 'It followed a message from you.',
  afterNothing: 'The log shows no pause of {minutes} minutes, model change or compaction before it.',
  cacheMissesAdvice:
    'Uncached input costs several times as much. One miss after a compaction is expected, because the summary replaces the cached messages. To avoid other misses, keep to one model and effort within a task, and after a long break start a new session if you do not need the old context. If misses follow your messages, look for text in the system prompt that changes, such as the time.',

  repeatedCalls:
    'One turn repeated the tool calls of a recent turn.|{n} turns repeated the tool calls of a recent turn.',
  repeatsTurn: '“{call}” repeats turn {earlier}.',
  alternatesTurn: '“{call}” repeats turn {earlier}, and the model is alternating between two turns.',
  repeatStop:
    'A repeat check that stops at the second repeat would have ended the run here, {n} turn early.|A repeat check that stops at the second repeat would have ended the run here, {n} turns early.',
  repeatedCallsAdvice:
    'Unless the model was waiting for something to change, steer it at the first repeat, and check whether the result told it what to do next.',

  unchangedReads:
    'One read returned text that the model had already received.|{n} reads returned text that the model had already received.',
  sameText: '“{call}” returned the same text as in turn {earlier}.',
  unchangedReadsAdvice:
    'Each copy adds to the context. If this is frequent, tell the model to read a file again only after it has changed.',

  uncheckedEdits:
    'One run ended with no recognised test, linter, type check or build after its last edit.|{n} runs ended with no recognised test, linter, type check or build after their last edit.',
  lastEdit:
    'No check follows “{call}” in its run.|No check follows {n} edits in this run, of which “{call}” is the last.',
  uncheckedEditsAdvice: 'Run the checks yourself, and name the test command in your prompt or context file.',

  longRun:
    'A step limit of {limit} turns would have stopped one run.|A step limit of {limit} turns would have stopped {n} runs.',
  limitStop:
    'The limit falls here, and the run took {n} more turn.|The limit falls here, and the run took {n} more turns.',
  longRunAdvice:
    'A long run is not necessarily stuck. Read the turns after that point, and choose a limit from the runs that succeeded.',

  attribution: 'Where the {tokens} input tokens went',
  attributionMethod:
    'The total is recorded, and the parts are estimates at four characters per token. They assume that a message is resent until a compaction removes it. The rest is unexplained: reasoning, images, text that the log omits, and text with more tokens than estimated.',
  source: 'Source',
  tokens: 'Tokens',
  share: 'Share',
  systemPrompt: 'System prompt and tools',
  readResults: 'Results of reads',
  shellResults: 'Shell output',
  otherResults: 'Other tool results',
  modelMessages: 'Model’s responses',
  userMessages: 'Your messages',
  otherContext: 'Summaries and added context',
  compactions: 'Compactions',
  subagents: 'Subagents',
  unexplained: 'Unexplained',
});
