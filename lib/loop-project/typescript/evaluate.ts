// Runs eval-runner.ts on the loop and the tasks in eval-suite.json. README.md describes the options.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempDisposableSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { parseArgs } from 'node:util';
import { getText, type Api } from './apis/api.ts';
import { createApi } from './apis/factory.ts';
import { createGatedTools } from './approval.ts';
import { createClient } from './client.ts';
import { findContextWindow } from './context-window.ts';
import { reportError } from './conversation.ts';
import { enableDelegation } from './delegation.ts';
import { createScriptedApi, meterUsage } from './eval-models.ts';
import { runEval } from './eval-runner.ts';
import suite from './eval-suite.json' with { type: 'json' };
import { runAgent } from './loop.ts';
import { SessionLog } from './session-log.ts';
import { readSettings, SetupError, type Settings } from './settings.ts';
import { Terminal } from './terminal.ts';
import { createSystemPrompt } from './tools.ts';
import type { Session } from './types.ts';

type Files = Record<string, string>;

const TEST_TIMEOUT_MS = 30_000;
const TEST_COMMANDS = {
  python: ['python3', '-m', 'unittest'],
  javascript: [process.execPath, '--test', '--test-reporter=tap'],
};

function parseOptions() {
  const options = {
    scripted: { type: 'string' },
    seeds: { type: 'string', default: '3' },
    'input-price': { type: 'string', default: '3' },
    'output-price': { type: 'string', default: '15' },
    yes: { type: 'boolean', default: false },
  } as const;
  let values;
  try {
    ({ values } = parseArgs({ options }));
  } catch (error) {
    throw new SetupError(
      `${(error as Error).message}. The options are --${Object.keys(options).join(', --')}.`,
    );
  }
  const seedCount = Number(values.seeds);
  const prices = { input: Number(values['input-price']), output: Number(values['output-price']) };
  if (!Number.isInteger(seedCount) || seedCount < 1 || seedCount > suite.maxSeedCount)
    throw new SetupError(
      `--seeds must be an integer from 1 to ${suite.maxSeedCount}, not "${values.seeds}".`,
    );
  if (!(prices.input >= 0 && prices.output >= 0))
    throw new SetupError('--input-price and --output-price must be numbers that are not negative.');
  if (values.scripted !== undefined && !Object.hasOwn(suite.models, values.scripted))
    throw new SetupError(`--scripted must be one of ${Object.keys(suite.models).join(', ')}.`);
  return { scriptedModel: values.scripted, seedCount, prices, approvesAll: values.yes };
}

function createWorkspace(files: Files) {
  const directory = mkdtempDisposableSync(join(tmpdir(), 'eval-'));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory.path, path)), { recursive: true });
    writeFileSync(join(directory.path, path), text);
  }
  return directory;
}

const readWorkspace = (root: string): Files =>
  Object.fromEntries(
    readdirSync(root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && !entry.parentPath.includes('__pycache__'))
      .map(({ parentPath, name }) => join(parentPath, name))
      .map((path) => [relative(root, path), readFileSync(path, 'utf8')]),
  );

const terminal = new Terminal();
let settings: Settings | undefined;
let realApi: Api | undefined;

async function runTrial(api: Api, contextWindow: number, prompt: string, files: Files) {
  const usage: { input: number; output: number }[] = [];
  const meteredApi = meterUsage(api, usage);
  using directory = createWorkspace(files);
  process.chdir(directory.path);
  try {
    const log = new SessionLog(join(import.meta.dirname, 'eval-logs'), settings!);
    const { tools, confirm } = createGatedTools(terminal, log, settings!, {});
    const session: Session = {
      model: settings!.model,
      messages: [{ role: 'system', content: await createSystemPrompt(process.cwd()) }],
      maxTurns: settings!.maxTurns,
      contextWindow,
      takeSteering: () => [],
      takeFollowUps: () => [],
      isAborted: () => terminal.signal.aborted,
      confirm,
    };
    const allTools = enableDelegation(tools, session, meteredApi, settings!, terminal, log);
    await runAgent(createClient(meteredApi, terminal, log), allTools, prompt, session).catch((error) => {
      if (usage.length === 0) throw error;
      terminal.printLine(`[The loop threw ${settings!.redactSecrets(String(error))}]`);
    });
    log.recordTranscript(session.messages);
    if (terminal.signal.aborted) throw new SetupError('The eval was aborted, so there is no report.');
    if (usage.length === 0)
      throw new SetupError(`No model call succeeded, so there is no report. See ${log.path}`);
    for (const path of Object.keys(files)) delete files[path];
    Object.assign(files, readWorkspace(directory.path));
    return { text: getText(session.messages.at(-1)!), usage };
  } finally {
    process.chdir(import.meta.dirname);
  }
}

async function runTests(files: Files, paths: string[]) {
  const language = paths[0]?.endsWith('.py') ? 'python' : 'javascript';
  const [program, ...args] = [...TEST_COMMANDS[language], ...paths];
  // The tests execute the model's code.
  if (!(await terminal.askApproval('tests', { command: [program, ...args].join(' ') })))
    throw new SetupError('The tests were not approved, so there is no report.');
  using directory = createWorkspace(files);
  const options = { cwd: directory.path, timeout: TEST_TIMEOUT_MS, encoding: 'utf8' } as const;
  const { status, stdout, stderr } = spawnSync(program!, args, options);
  // Code that exits with status 0 on import must not pass. Node then reports the file itself as a passed test.
  const hasFinished =
    language === 'python' ? /^OK\s*$/m.test(stderr) : !paths.some((path) => stdout.includes(` - ${path}`));
  const hasPassed = status === 0 && hasFinished;
  terminal.printLine(hasPassed ? '[Tests passed]' : '[Tests failed]');
  return hasPassed;
}

try {
  const { scriptedModel, seedCount, prices, approvesAll } = parseOptions();
  settings = readSettings(
    scriptedModel ? { OPENAI_MODEL: scriptedModel, OPENAI_API_KEY: 'unused' } : process.env,
  );
  realApi = scriptedModel ? undefined : createApi(settings);
  const contextWindow = realApi ? await findContextWindow(realApi, settings, terminal) : 128_000;
  // A scripted model makes only the edits in eval-suite.json.
  if (scriptedModel || approvesAll) terminal.askApproval = async () => !terminal.signal.aborted;
  const tasks = suite.tasks.filter(({ name, language }) => {
    const [program] = TEST_COMMANDS[language];
    const isInstalled = spawnSync(program!, ['--version']).status === 0;
    if (!isInstalled) terminal.printLine(`[Skipped ${name}, because ${program} is not installed]`);
    return isInstalled;
  });
  const executor = {
    runAgent(prompt: string, files: Files, seed: number) {
      const { name } = tasks.find((task) => task.prompt === prompt)!;
      terminal.printLine(`\n[${name}, seed ${seed}]`);
      return runTrial(realApi ?? createScriptedApi(scriptedModel!, name, seed), contextWindow, prompt, files);
    },
    runTests,
  };
  terminal.startRun();
  const report = await runEval(tasks, [...Array(seedCount).keys()], executor, prices);
  terminal.printLine(`\nAt $${prices.input} and $${prices.output} for a million input and output tokens:`);
  terminal.printLine(JSON.stringify(report, null, 2));
} catch (error) {
  reportError(error, settings, realApi);
} finally {
  terminal.close();
}
