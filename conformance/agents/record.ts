// `main.ts` starts this in a network namespace, with the installation and output directories as arguments.
import { deepStrictEqual, equal, ok } from 'node:assert/strict';
import { execFile, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { globSync, mkdirSync, mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { dirname, extname, join, relative } from 'node:path';
import { promisify } from 'node:util';
import { ScriptedProvider } from '#machines/provider/scripted-provider.ts';
import { createProviderServer } from '../../cli/servers/provider-server.ts';
import type { Agent, Session } from './drivers/agent.ts';
import { AGENTS } from './drivers/registry.ts';
import { getHomePrefix } from './redact.ts';
import {
  EDIT,
  SCENARIOS,
  SUBAGENT,
  SUMMARY,
  WORKSPACE_FILES,
  type Action,
  type Invocation,
  type Step,
  type Truth,
} from './scenarios.ts';

/** The time from a slow check's call to SIGINT or a queued message. */
const USER_DELAY_MS = 2000;
const PROCESS_TIMEOUT_MS = 45_000;
/** The steps with these actions are omitted for an agent that lacks them. */
const OPTIONAL_ACTIONS = new Set<Action>(['awaitSubagent', 'awaitScript', 'listProcesses']);
const [installDirectory = '', outputDirectory = '', ...agentNames] = process.argv.slice(2);

function writeFiles(directory: string, files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), text);
  }
}

const hasAction = (agent: Agent, action: Action) => action in agent.createCalls({ text: '' }, '');

const needsSession = (invocations: Invocation[]) =>
  invocations.some(({ command, steps }) => command ?? steps.some(({ queuedMessage }) => queuedMessage));

async function recordScenario(agent: Agent, modulesDirectory: string, invocations: Invocation[]) {
  using home = mkdtempDisposableSync(getHomePrefix());
  const workspace = join(home.path, 'work');
  const { version } = JSON.parse(
    readFileSync(join(modulesDirectory, agent.packageName, 'package.json'), 'utf8'),
  );
  const truth: Truth = { version, prompts: [], responses: [] };
  const provider = new ScriptedProvider({ turns: [] }, { findFormat: agent.findFormat });
  const errors: string[] = [];
  let pendingSteps: Step[] = [];
  const subagentSteps = SUBAGENT.steps.map((step): Step =>
    hasAction(agent, step.action) ? step : { text: step.text },
  );
  let child: ChildProcess | undefined;
  let session: Session | undefined;
  let isCompacting = false;

  await using server = createProviderServer((httpRequest) => {
    const parsed = provider.parseRequest(httpRequest);
    if (parsed.error) {
      errors.push(parsed.error.message);
      return parsed.httpResponse;
    }
    const sendStep = (step: Step, responses: Truth['responses']) => {
      const lastResult = parsed.request.messages.findLast(({ role }) => role === 'tool')?.text ?? '';
      const call = step.action && agent.createCalls(step, lastResult)[step.action];
      const calls = call ? [{ tool: call[0], args: call[1] }] : [];
      const { response, httpResponse } = provider.sendTurn(parsed, { text: step.text, calls });
      const { inputTokens, cacheReadTokens, outputTokens } = response.usage;
      responses.push({ ...step, tool: call?.[0], inputTokens, cacheReadTokens, outputTokens });
      return httpResponse;
    };
    if (isCompacting) return sendStep({ text: SUMMARY }, (truth.summaryResponses ??= []));
    // A request without tools, such as one for a title, is not a turn.
    if (parsed.request.tools.length === 0)
      return provider.sendTurn(parsed, { text: 'Test', calls: [] }).httpResponse;
    const isSubagent = parsed.request.messages.some(
      ({ role, text }) => role === 'user' && text.includes(SUBAGENT.prompt),
    );
    const step = (isSubagent ? subagentSteps : pendingSteps).shift();
    if (!step) {
      errors.push('The agent sent a request after the last step.');
      return parsed.format.serializeError({ status: 400, message: errors.at(-1) });
    }
    const { queuedMessage } = step;
    if (queuedMessage) setTimeout(() => session?.queueMessage(queuedMessage), USER_DELAY_MS);
    if (step.isInterrupted) setTimeout(() => child?.kill('SIGINT'), USER_DELAY_MS);
    return sendStep(step, isSubagent ? (truth.subagentResponses ??= []) : truth.responses);
  }, agent);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  writeFiles(home.path, agent.createConfigFiles(origin, join(modulesDirectory, agent.packageName)));
  writeFiles(workspace, WORKSPACE_FILES);

  const environment = Object.entries({
    HOME: home.path,
    TMPDIR: home.path,
    PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
    DO_NOT_TRACK: '1',
    npm_config_update_notifier: 'false',
    ...agent.createEnvironment(origin),
  }).map(([name, value]) => `${name}=${value}`);
  const envArguments = ['-i', ...environment, join(modulesDirectory, agent.executablePath)];
  const processOptions = { cwd: workspace, timeout: PROCESS_TIMEOUT_MS };
  function runAgent(args: string[]) {
    const execution = promisify(execFile)('env', [...envArguments, ...args], processOptions);
    child = execution.child;
    child.stdin?.end();
    return execution;
  }

  if (needsSession(invocations))
    session = await agent.openSession?.((args) => spawn('env', [...envArguments, ...args], processOptions));
  for (const [index, { prompt, steps, command }] of invocations.entries()) {
    pendingSteps = steps.filter(
      ({ action }) => !action || !OPTIONAL_ACTIONS.has(action) || hasAction(agent, action),
    );
    await (session?.sendPrompt(prompt) ?? runAgent(agent.createArguments(prompt, index > 0))).catch(
      (error: unknown) => {
        if (!steps.at(-1)?.isInterrupted) errors.push(String(error));
      },
    );
    deepStrictEqual({ errors, pendingSteps }, { errors: [], pendingSteps: [] });
    if (command === 'rewind') truth.rewoundResponses = truth.responses.splice(-steps.length);
    else truth.prompts.push(prompt);
    isCompacting = command === 'compact';
    if (isCompacting) truth.compactionCount = (truth.compactionCount ?? 0) + 1;
    if (command) await session?.[command]();
    isCompacting = false;
  }
  await session?.close();
  const isEdited = truth.responses
    .flatMap((step): Pick<Step, 'action'>[] => step.scriptCalls ?? [step])
    .some(({ action }) => action === 'edit');
  equal(readFileSync(join(workspace, EDIT.path), 'utf8') !== WORKSPACE_FILES[EDIT.path], isEdited);
  async function readLogs(source: string | string[]) {
    if (Array.isArray(source))
      return [{ path: `${source.at(-1)}.${agent.logExtension}`, text: (await runAgent(source)).stdout }];
    return globSync(source, { cwd: home.path })
      .toSorted()
      .map((path) => ({ path, text: readFileSync(join(home.path, path), 'utf8') }));
  }
  const logs = await readLogs(agent.logSource);
  ok(logs[0], `${String(agent.logSource)} matches no file.`);
  if (truth.rewoundResponses && logs.length > 1) {
    const { prompt, steps } = invocations.at(-1)!;
    Object.assign(truth, {
      hasHistoryElsewhere: true,
      prompts: [prompt],
      responses: truth.responses.slice(-steps.length),
    });
    logs.reverse();
  }
  if (truth.subagentResponses && agent.getSubagentLogSource)
    logs.push(...(await readLogs(agent.getSubagentLogSource(logs[0].text))));
  return { logs, truth };
}

deepStrictEqual(
  Object.keys(networkInterfaces()),
  ['lo'],
  'Loopback must be the only interface. Run main.ts.',
);
for (const agentName of agentNames) {
  const agent = AGENTS[agentName]!;
  for (const [name, invocations] of Object.entries(SCENARIOS)) {
    if (name === 'background' && !hasAction(agent, 'poll')) continue;
    if (name === 'script' && !hasAction(agent, 'script')) continue;
    if (name === 'subagent' && !hasAction(agent, 'delegate')) continue;
    if (needsSession(invocations) && !agent.openSession) continue;
    try {
      const { logs, truth } = await recordScenario(
        agent,
        join(installDirectory, agentName, 'node_modules'),
        invocations,
      );
      const files = logs.map(({ path, text }) => [
        logs.length > 1 ? join(name, relative(dirname(logs[0]!.path), path)) : `${name}${extname(path)}`,
        text,
      ]);
      if (logs.length > 1) truth.files = files.map(([path]) => path!);
      writeFiles(join(outputDirectory, agentName), {
        ...Object.fromEntries(files),
        [`${name}.truth.json`]: JSON.stringify(truth, null, 2),
      });
    } catch (error) {
      console.error(`${agentName}/${name} was not recorded: ${String(error)}`);
      process.exitCode = 1;
    }
  }
}
