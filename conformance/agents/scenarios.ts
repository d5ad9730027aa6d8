/** An agent-independent tool call. `Agent.createCall` converts it to the agent's own tool. */
export type Action =
  | 'check'
  | 'slowCheck'
  | 'read'
  | 'edit'
  | 'poll'
  | 'delegate'
  | 'awaitSubagent'
  | 'completeTask'
  | 'listProcesses'
  | 'script'
  | 'awaitScript';

export interface Step {
  text: string;
  action?: Action;
  /** Whether the tool result reports a failure. It is omitted if the script does not determine that. */
  isError?: boolean;
  /** The agent receives SIGINT while the tool runs. */
  isInterrupted?: boolean;
  /** The calls that a `script` action makes, in order. */
  scriptCalls?: { action: Action; isError: boolean }[];
  /** The user sends this while the tool runs. */
  queuedMessage?: string;
}

/** One prompt. In print mode, each invocation is a process, and each after the first resumes the session. */
export interface Invocation {
  prompt: string;
  steps: Step[];
  /** The `Session` method that is called after the last step. */
  command?: 'compact' | 'rewind';
}

export const CHECK_COMMAND = 'npm test';
export const SLOW_CHECK_COMMAND = 'npm test -- 4';
export const EDIT = { path: 'limit.txt', oldText: 'limit=1', newText: 'limit=2' };
/** The argument of `test.sh` is its duration in seconds. */
export const WORKSPACE_FILES = {
  'package.json': '{ "scripts": { "test": "sh test.sh" } }\n',
  'test.sh': `sleep "\${1:-0}"\ngrep -q ${EDIT.newText} ${EDIT.path} && echo '1 passed' && exit\necho '1 failed'\nexit 1\n`,
  [EDIT.path]: `${EDIT.oldText}\n`,
};

const FIX_STEPS: Step[] = [
  { text: 'Reading the limit.', action: 'read', isError: false },
  { text: 'Raising the limit.', action: 'edit', isError: false },
  { text: 'Running the test again.', action: 'check', isError: false },
  { text: 'The test passes.' },
];

const FAILING_RUN: Invocation = {
  prompt: 'Run the test.',
  steps: [{ text: 'Running the test.', action: 'check', isError: true }, { text: 'The test fails.' }],
};
const READING_RUN: Invocation = {
  prompt: 'Show the limit.',
  steps: [{ text: 'Opening the file.', action: 'read', isError: false }, { text: 'The limit is 1.' }],
};
const FIXING_RUN: Invocation = { prompt: 'Fix the test.', steps: FIX_STEPS };

export const SUMMARY_TEXT = 'The test fails because of the limit.';
/** Claude Code requires the element, and OpenCode the heading. */
export const SUMMARY = `<summary>\n## Objective\n${SUMMARY_TEXT}\n</summary>`;
export const SUBAGENT = {
  prompt: 'Run the test and report its result.',
  steps: [
    { text: 'Running the delegated test.', action: 'check', isError: true },
    { text: 'One test fails.', action: 'completeTask' },
  ],
} satisfies Invocation;

export const SCENARIOS = {
  fix: [
    {
      prompt: 'Fix the test.',
      steps: [{ text: 'Running the test.', action: 'check', isError: true }, ...FIX_STEPS],
    },
  ],
  resume: [FAILING_RUN, FIXING_RUN],
  interrupt: [
    {
      prompt: 'Run the slow test.',
      steps: [{ text: 'Running the test.', action: 'slowCheck', isInterrupted: true }],
    },
    FIXING_RUN,
  ],
  background: [
    {
      prompt: 'Run the slow test in the background.',
      steps: [
        { text: 'Starting the test.', action: 'slowCheck' },
        { text: 'Waiting for the test.', action: 'poll' },
        { text: 'Reading the exit status.', action: 'listProcesses' },
        { text: 'The test fails.' },
      ],
    },
  ],
  queue: [
    {
      prompt: 'Run the test.',
      steps: [
        { text: 'Running the test.', action: 'slowCheck', isError: true, queuedMessage: 'Fix it too.' },
        { text: 'Waiting for the script.', action: 'awaitScript', isError: false },
        ...FIX_STEPS,
      ],
    },
  ],
  compaction: [{ ...FAILING_RUN, command: 'compact' }, { ...READING_RUN, command: 'compact' }, FIXING_RUN],
  rewind: [FAILING_RUN, { ...READING_RUN, command: 'rewind' }, FIXING_RUN],
  subagent: [
    {
      prompt: 'Delegate the test, then fix it.',
      steps: [
        { text: 'Starting a subagent.', action: 'delegate', isError: false },
        { text: 'Waiting for the subagent.', action: 'awaitSubagent', isError: false },
        ...FIX_STEPS,
      ],
    },
  ],
  script: [
    {
      prompt: 'Fix the test in one script.',
      steps: [
        {
          text: 'Running the script.',
          action: 'script',
          scriptCalls: [
            { action: 'check', isError: true },
            { action: 'read', isError: false },
            { action: 'edit', isError: false },
            { action: 'check', isError: false },
          ],
        },
        { text: 'The test passes.' },
      ],
    },
  ],
} satisfies Record<string, Invocation[]>;

type ScriptedResponse = Step & {
  tool?: string;
  inputTokens: number;
  cacheReadTokens: number;
  outputTokens: number;
};

/** What the script and the provider determine about a recording. No field is derived from the log. */
export interface Truth {
  version: string;
  prompts: string[];
  responses: ScriptedResponse[];
  /** The responses to the subagent, which `responses` excludes. */
  subagentResponses?: ScriptedResponse[];
  /** The responses that a rewind removed from the conversation. `prompts` and `responses` exclude their run. */
  rewoundResponses?: ScriptedResponse[];
  /** The responses to the requests for a summary. A compaction can send several. */
  summaryResponses?: ScriptedResponse[];
  compactionCount?: number;
  /** A rewind started a new log. `prompts` and `responses` exclude the runs before it. */
  hasHistoryElsewhere?: boolean;
  /** Set if the recording is a directory: its files, relative to the truth file. The first is the session's own log. */
  files?: string[];
}
