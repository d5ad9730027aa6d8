import type { Language } from '#machines/types/run-script.ts';
import type { LevelFile } from './level-file.ts';
import type { Project } from './projects.ts';

const STATUS_DESCRIPTIONS = {
  passed: 'Yours. It passed',
  notPassed: 'Yours. **It has not passed**',
  example: 'The example solution of',
};

/** The rows of the Files table. Python's file names have underscores in place of the hyphens. */
const FILE_JOBS = {
  'main settings errors': 'Start-up, environment variables and error messages',
  'conversation terminal': 'One run of the loop for each prompt, and the keyboard and screen',
  'subagent delegation': 'The subagent tool, and its connection to your loop',
  'eval-runner evaluate': "The eval's runner, and the command that gives it real files and tests",
  client: "The loop's client. The SDKs' retries are off, so that your loop's are the only ones",
  'session-log session-store resume': 'The log, and resuming from it',
  'mcp-config mcp-stdio mcp-tools': 'MCP servers and their tools',
  'apis/': 'One file for each API, and the store that carries reasoning between turns',
  streaming: 'Assembles a Chat Completions response from its chunks',
  thinking: 'Converts the transcript to Messages and Responses requests',
  tools: "`read`, `edit` and `bash`, and the system prompt, which includes the project's `AGENTS.md`",
  'operations command approval': '`write`, real processes for `bash`, and the question before a change',
};

function formatFileRows(language: Language) {
  const formatName = (name: string) => `\`${language === 'python' ? name.replaceAll('-', '_') : name}\``;
  return Object.entries(FILE_JOBS)
    .map(([names, job]) => `| ${names.split(' ').map(formatName).join(', ')} | ${job} |`)
    .join('\n');
}

function describeFile({ level, status, draft }: LevelFile, language: Language) {
  const path = level.fileNames[language];
  const draftNote = draft === undefined ? '' : ` Your version that has not passed is in \`drafts/${path}\`.`;
  return `- \`${path}\`: ${STATUS_DESCRIPTIONS[status]} "${level.title}".${draftNote}`;
}

export const createReadme = (
  { requirement, installCommand, runCommand, extension }: Project,
  testCommand: string,
  levelFiles: LevelFile[],
  language: Language,
) => `# My agent

A coding agent built around the loop in \`loop.${extension}\`. It needs ${requirement}.

    ${installCommand}
    export OPENAI_API_KEY=... OPENAI_MODEL=...
    cd /path/to/a/project
    ${runCommand} "Why does the test fail?"

## Your files

${levelFiles.map((file) => describeFile(file, language)).join('\n')}

After you change one, run \`${testCommand}\` in this directory. It runs the scenarios of all these files offline, and stops at
the first that fails.

## Settings

| Provider | Environment variables |
| --- | --- |
| OpenAI | \`OPENAI_API_KEY\`, \`OPENAI_MODEL\` |
| Anthropic | \`ANTHROPIC_API_KEY\`, \`ANTHROPIC_MODEL\` |
| Ollama | \`OPENAI_BASE_URL=http://127.0.0.1:11434/v1\`, \`OPENAI_MODEL\` |
| llama.cpp | \`OPENAI_BASE_URL=http://127.0.0.1:8080/v1\`, \`OPENAI_MODEL\` |

| Variable | Meaning |
| --- | --- |
| \`AGENT_API\` | \`responses\`, \`messages\` or \`chat\`. The default is \`responses\` for OpenAI, \`messages\` for Anthropic, and \`chat\` with \`OPENAI_BASE_URL\` |
| \`ANTHROPIC_BASE_URL\` | Another server with the Messages API, without \`/v1\` |
| \`CONTEXT_WINDOW\` | The context window in tokens. Anthropic, llama.cpp and Ollama report theirs, which this can only lower. Otherwise the agent asks |
| \`MAX_OUTPUT_TOKENS\` | The limit on one response |
| \`TEMPERATURE\` | The sampling temperature for \`chat\` and \`responses\`. The default is the server's |
| \`MAX_TURNS\` | The step limit that your loop is given. The default is 30 |

## The conversation

| Input | Effect |
| --- | --- |
| A line, between runs | The next prompt |
| A line, during a run | A steering message. If your loop does not take it, it becomes the next prompt |
| \`/later\` and a message | A follow-up |
| \`y\` or \`n\` | The answer when \`bash\`, \`edit\` or \`write\` asks for approval |
| Ctrl+C | Aborts the run. Pressed again, or between runs, it exits |
| Ctrl+D | Exits when the run ends |

The tools work in the current directory. \`read\` refuses paths outside it, and what it reads is sent to the provider. An
approved command runs with your permissions, so start in a project that is under version control.

Each conversation is saved in \`logs/\`, in Pi's session format. Open it in the course's log reader, or with
\`turn-by-turn analyze\`.

To continue a conversation, even after a crash, run \`${runCommand} --resume <log>\` in the same directory. An
interrupted \`read\` runs again. For any other interrupted tool call, the model is told that the outcome is unknown.

## MCP servers

Set \`MCP_CONFIG\` to the path of a file like this:

    { "mcpServers": { "docs": { "command": "node", "args": ["server.js"], "env": {}, "tools": ["search"] } } }

Only \`command\` is required. \`tools\` limits the tools that the model receives. Each server starts with the agent, over stdio,
with your permissions, and inherits only basic variables such as \`PATH\` and \`HOME\`. Every tool call asks for approval.

## Subagents

The model can delegate a task with the \`subagent\` tool, which runs your loop on a new transcript. The subagent's tools ask for
approval in the same way, and its log is in \`subagent-logs/\`. \`MAX_DEPTH\` in \`delegation.${extension}\` limits the nesting.

## Evals

    ${runCommand.replace('main.', 'evaluate.')} --scripted scripted-70

This runs your loop on four small bugs, each in a new temporary directory, and then runs their hidden tests. It prints the pass
rate, and the mean turns and cost of a trial. Each trial's log is in \`eval-logs/\`. Three tasks need Python and one needs Node,
and a task is skipped if its program is missing.

| Option | Meaning |
| --- | --- |
| \`--scripted\` | \`scripted-90\`, \`-70\`, \`-60\` or \`-30\`: a model that needs no key and fixes about that percentage. Without it, the eval uses the real model in your settings |
| \`--seeds\` | The number of trials of each task, up to 50. The default is 3. A real model is not sent the seed |
| \`--input-price\`, \`--output-price\` | Dollars for a million tokens. The defaults, 3 and 15, are examples. Cached tokens are counted at the full price |
| \`--yes\` | Approves everything. Without it, a real model's edits and commands ask first, as do the tests, which execute its code. A temporary directory is not a sandbox, so use this only in a container |

To add a task for a real model, add it to \`tasks\` in \`eval-suite.json\`, with a prompt that no other task has.

## Files

| File | Job |
| --- | --- |
${formatFileRows(language)}
`;
