// @ts-nocheck: this runs in the page's QuickJS and in a downloaded project.
// Runs the learner's code against each scenario that the grader sends.
import OpenAI from 'openai';
import { createRemoteCalls } from './remote-calls.mjs';
import { installVirtualClock } from './virtual-clock.mjs';

/** The learner's file that the current scenario runs. */
let fileName;

function findLoopLine(stack = new Error().stack) {
  const line = new RegExp(`\\b${fileName}:(\\d+)`).exec(stack)?.[1];
  return line && Number(line);
}

function rejectRetries(options) {
  if (options?.maxRetries)
    throw new Error('maxRetries must be 0, because the scenarios test the retries of your loop.');
}

/** Restricts the SDK's client to what a loop may use, and records the line of each request. */
function createLoopClient(createClient, send) {
  let line;
  const sdkClient = createClient((body) => send('request', { body, line }));
  const client = {
    withOptions(options) {
      rejectRetries(options);
      return client;
    },
    chat: {
      completions: {
        create(body, options) {
          rejectRetries(options);
          line = findLoopLine();
          return sdkClient.chat.completions.create(body, options);
        },
      },
    },
  };
  return client;
}

/** A real tool or user never answers within microtasks, which would hide a missing `await`. */
const resolveInLaterTask = (value) => new Promise((resolve) => setTimeout(resolve, 0, value));

let runningCallCount = 0;

const createTool = (schema, send) => ({
  schema,
  async run(args) {
    const { text, throws } = send('tool', {
      name: schema.function.name,
      args,
      line: findLoopLine(),
      isConcurrent: runningCallCount++ > 0,
    });
    // QuickJS has no asynchronous stack traces, so the error is created while the loop is on the stack.
    const error = throws && new Error(text);
    await resolveInLaterTask();
    runningCallCount--;
    if (error) throw error;
    return text;
  },
});

const createSession = ({ systemPrompt, history = [], maxTurns, contextWindow }, send) => ({
  model: 'scripted',
  messages: [{ role: 'system', content: systemPrompt }, ...history],
  maxTurns,
  contextWindow,
  takeSteering: () => send('steering'),
  takeFollowUps: () => send('followUp'),
  isAborted: () => send('aborted'),
  confirm: async (name, args) => resolveInLaterTask(send('confirm', { name, args, line: findLoopLine() })),
});

/** Resolves to the value that `callLearner` returns, or to a description of its exception. */
async function captureEnding(callLearner) {
  try {
    return { value: (await callLearner()) ?? null };
  } catch (error) {
    // QuickJS throws this at its instruction limit.
    if (error?.message === 'interrupted') throw error;
    const description = error instanceof Error ? `${error.name}: ${error.message}` : String(error);
    return {
      error: description.split('\n    at ')[0],
      line: findLoopLine(`${error?.message}${error?.stack}`),
      isProviderError: [error, error?.cause].some((cause) => cause instanceof OpenAI.APIError),
    };
  }
}

/**
 * Exits the process when the grader has finished. `callGrader` takes and returns JSON text. `createClient` receives a
 * function from a request body to `{ status, headers, body }`. `timerModule` is `node:timers/promises`.
 */
export async function runScenarios({ callGrader, createClient, importFile, timerModule, onClockInstalled }) {
  function send(type, fields) {
    const { value, stop } = JSON.parse(callGrader(JSON.stringify({ type, ...fields })));
    if (stop) process.exit(0);
    return value;
  }
  const clearTimers = installVirtualClock(timerModule, findLoopLine, (wait) => send('wait', wait));
  onClockInstalled?.();
  const client = createLoopClient(createClient, send);
  for (let session; ;) {
    clearTimers();
    runningCallCount = 0;
    const start = send('start', { language: 'javascript' });
    fileName = start.fileName ?? 'loop.ts';
    if (start.reply) {
      await createRemoteCalls({ send, importFile, captureEnding, resolveInLaterTask }, fileName)(start.reply);
      continue;
    }
    if (start.isNewSession) session = createSession(start, send);
    const tools = Object.fromEntries(
      start.schemas.map((schema) => [schema.function.name, createTool(schema, send)]),
    );
    const ending = await captureEnding(async () => {
      const { runAgent } = await importFile(fileName);
      if (typeof runAgent !== 'function') throw new TypeError('loop.ts does not export runAgent');
      return runAgent(client, tools, start.prompt, session);
    });
    send('end', { ending });
  }
}
