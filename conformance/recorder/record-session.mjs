// Plays one input through Pi's real AgentSession, with a scripted model, fake tools and virtual time.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mock } from 'node:test';
import {
  createAgentSession,
  DefaultResourceLoader,
  ModelRuntime,
  SessionManager,
  SettingsManager,
} from '@earendil-works/pi-coding-agent';
import { fakeTools, nameOf, scriptedModel, textOf, virtualTime } from './record.mjs';

process.env.PI_OFFLINE = '1';
const directory = mkdtempSync(join(tmpdir(), 'pi-session-'));
process.on('exit', () => rmSync(directory, { recursive: true, force: true }));

const SUMMARY = 'SUMMARY';
const ZERO_USAGE = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
const modelRuntime = await ModelRuntime.create({
  authPath: join(directory, 'auth.json'),
  modelsPath: join(directory, 'models.json'),
});
// No request is sent: `recordSession` replaces the stream function, and an extension supplies the summary.
modelRuntime.registerProvider('scripted', {
  api: 'openai-completions',
  baseUrl: 'http://scripted.invalid',
  apiKey: 'unused',
  models: [
    {
      id: 'scripted',
      name: 'scripted',
      input: ['text'],
      cost: ZERO_USAGE,
      contextWindow: 1e6,
      maxTokens: 1000,
    },
  ],
});
const model = modelRuntime.getModel('scripted', 'scripted');

/** Pi ignores an overflow from another model, or one whose timestamp is not after the latest compaction. */
const getMessageFields = () => ({
  api: model.api,
  provider: model.provider,
  model: model.id,
  timestamp: Date.now() + 1,
  usage: { ...ZERO_USAGE, totalTokens: 0, cost: { ...ZERO_USAGE, total: 0 } },
});

async function createSession(input, time, compactionDurationMs) {
  const settingsManager = SettingsManager.inMemory({
    retry: input.retry,
    compaction: { keepRecentTokens: input.keepRecentTokens },
  });
  const supplySummary = (pi) =>
    pi.on('session_before_compact', async ({ preparation: { firstKeptEntryId, tokensBefore }, signal }) => {
      await time.sleep(compactionDurationMs, signal);
      return { compaction: { summary: SUMMARY, firstKeptEntryId, tokensBefore } };
    });
  const options = { cwd: directory, agentDir: directory, settingsManager };
  const resourceLoader = new DefaultResourceLoader({
    ...options,
    noSkills: true,
    noContextFiles: true,
    extensionFactories: [supplySummary],
  });
  await resourceLoader.reload();
  const specs = new Map(input.responses.flatMap(({ calls }) => calls.map((call) => [call.id, call])));
  const { session } = await createAgentSession({
    ...options,
    model,
    modelRuntime,
    resourceLoader,
    customTools: fakeTools(input, time, specs, []),
    sessionManager: SessionManager.inMemory(directory),
  });
  return session;
}

/** Pi's provider adapters omit failed responses from a request. The scripted model replaces them, so this does too. */
const describeContext = (messages) =>
  messages
    .filter(({ role, stopReason }) => role !== 'system' && stopReason !== 'error' && stopReason !== 'aborted')
    .map((message) => {
      if (message.role !== 'user') return message.toolCallId ?? message.role;
      return textOf(message).includes(SUMMARY) ? 'summary' : textOf(message);
    });

function describeSessionEvent(event) {
  if (event.type === 'auto_retry_start') return { e: `retry:${event.attempt}`, delayMs: event.delayMs };
  if (event.type === 'compaction_start' || event.type === 'agent_settled') return { e: event.type };
  if (event.type === 'compaction_end' && event.result) return { e: 'compaction' };
}

/** Does what Pi's terminal interface does for each key. */
function performAction(session, { do: action, text }) {
  if (action === 'prompt') return session.prompt(text).catch(() => {});
  if (action === 'steer' || action === 'followUp') return session[action](text);
  if (action === 'escape' && session.isRetrying) return session.abortRetry();
  if (action === 'escape' && session.isCompacting) return session.abortCompaction();
  if (action !== 'abort') session.clearQueue();
  if (action !== 'dequeue') return session.abort();
}

export async function recordSession(input, compactionDurationMs) {
  const time = virtualTime();
  const session = await createSession(input, time, compactionDurationMs);
  const [events, requests] = [[], []];
  const streamResponse = scriptedModel(input, time, [], getMessageFields);
  session.agent.streamFunction = (requestModel, context, options) => {
    if (!options.signal.aborted) requests.push(describeContext(context.messages));
    return streamResponse(requestModel, context, options);
  };
  const count = { run: 0, turn: 0 };
  const pendingActions = new Set(input.interjections);
  session.subscribe((event) => {
    const recordedEvent = nameOf(event, count) ?? describeSessionEvent(event);
    if (!recordedEvent) return;
    events.push({ t: time.now, ...recordedEvent });
    for (const action of pendingActions) {
      if (action.on !== recordedEvent.e) continue;
      pendingActions.delete(action);
      time.sleep(action.after).then(() => performAction(session, action));
    }
  });

  // The backoff uses the global timers.
  mock.method(globalThis, 'setTimeout', (callback, delayMs) => {
    const controller = new AbortController();
    time.sleep(delayMs, controller.signal).then((hasElapsed) => hasElapsed && callback());
    return controller;
  });
  mock.method(globalThis, 'clearTimeout', (controller) => controller?.abort?.());
  try {
    await Promise.all([session.prompt(input.prompt), time.run()]);
    return { events, requests, queued: [...session.getSteeringMessages(), ...session.getFollowUpMessages()] };
  } finally {
    mock.reset();
    session.dispose();
  }
}
