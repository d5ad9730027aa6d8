/** An agent-independent tool call. `Agent.createCall` converts it to the agent's own tool. */
export type Action = 'check' | 'slowCheck' | 'read' | 'edit' | 'poll' | 'delegate' | 'awaitSubagent';

export interface Step {
  text: string;
  action?: Action;
  /** Whether the tool result reports a failure. It is omitted if the script does not determine that. */
  isError?: boolean;
  /** The agent receives SIGINT while the tool runs. */
  isInterrupted?: boolean;
}

/** One process of the agent. Each invocation after the first resumes the session. */
export interface Invocation {
  prompt: string;
  steps: Step[];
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

export const SUBAGENT = {
  prompt: 'Run the test and report its result.',
  steps: [
    { text: 'Running the delegated test.', action: 'check', isError: true },
    { text: 'One test fails.' },
  ],
} satisfies Invocation;

export const SCENARIOS = {
  fix: [
    {
      prompt: 'Fix the test.',
      steps: [{ text: 'Running the test.', action: 'check', isError: true }, ...FIX_STEPS],
    },
  ],
  resume: [
    {
      prompt: 'Run the test.',
      steps: [{ text: 'Running the test.', action: 'check', isError: true }, { text: 'The test fails.' }],
    },
    { prompt: 'Fix the test.', steps: FIX_STEPS },
  ],
  interrupt: [
    {
      prompt: 'Run the slow test.',
      steps: [{ text: 'Running the test.', action: 'slowCheck', isInterrupted: true }],
    },
    { prompt: 'Fix the test.', steps: FIX_STEPS },
  ],
  background: [
    {
      prompt: 'Run the slow test in the background.',
      steps: [
        { text: 'Starting the test.', action: 'slowCheck' },
        { text: 'Waiting for the test.', action: 'poll' },
        { text: 'The test fails.' },
      ],
    },
  ],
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
  /** Set if the recording is a directory: its files, relative to the truth file. The first is the session's own log. */
  files?: string[];
}
