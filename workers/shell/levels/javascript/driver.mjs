// @ts-nocheck: this runs in QuickJS, where `openai` is the adjacent stub and `loop.ts` is the learner's file.
import OpenAI from 'openai';

const ERROR_CLASSES = {
  400: 'BadRequestError',
  401: 'AuthenticationError',
  403: 'PermissionDeniedError',
  404: 'NotFoundError',
  429: 'RateLimitError',
};
// The property name is `GUEST_KEY` in javascript/host-protocol.ts.
const { callGrader, installVirtualClock } = globalThis.__guest;

function send(type, fields) {
  const { value, stop } = JSON.parse(callGrader(JSON.stringify({ type, ...fields })));
  if (stop) process.exit(0);
  return value;
}

async function createCompletion(request) {
  const { status, headers, body } = send('request', { body: request });
  if (status === 200) return body;
  const ErrorClass = OpenAI[ERROR_CLASSES[status] ?? (status >= 500 ? 'InternalServerError' : 'APIError')];
  throw Object.assign(new ErrorClass(status + ' ' + body.error.message), {
    status,
    error: body.error,
    code: body.error.code,
    type: body.error.type,
    headers: {
      get: (name) => headers[name.toLowerCase()] ?? null,
      has: (name) => name.toLowerCase() in headers,
    },
  });
}

const createTool = (schema) => ({
  schema,
  async run(args) {
    const { text, throws } = send('tool', { name: schema.function.name, args });
    if (throws) throw new Error(text);
    return text;
  },
});

const createSession = ({ maxTurns, contextWindow }) => ({
  model: 'scripted',
  messages: [],
  maxTurns,
  contextWindow,
  takeSteering: () => send('steering'),
  takeFollowUps: () => send('followUp'),
  isAborted: () => send('aborted'),
  confirm: async (name, args) => send('confirm', { name, args }),
});

async function callLoop({ schemas, prompt }, session) {
  const tools = Object.fromEntries(schemas.map((schema) => [schema.function.name, createTool(schema)]));
  try {
    const { runAgent } = await import('./loop.ts');
    if (typeof runAgent !== 'function') throw new TypeError('loop.ts does not export runAgent');
    return {
      value:
        (await runAgent({ chat: { completions: { create: createCompletion } } }, tools, prompt, session)) ??
        null,
    };
  } catch (error) {
    if (error?.message === 'interrupted') throw error;
    const line = /loop\.ts:(\d+)/.exec(error?.message + error?.stack)?.[1];
    const isProviderError = [error, error?.cause].some((cause) => cause instanceof OpenAI.APIError);
    return { error: String(error).split('\n    at ')[0], line: line && Number(line), isProviderError };
  }
}

for (let session; ;) {
  const start = send('start');
  if (start.isNewSession) session = createSession(start);
  installVirtualClock((durationMs) => send('wait', { durationMs }));
  send('end', { ending: await callLoop(start, session) });
}
