import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, test } from 'vitest';
import { WIRE_FORMATS } from '#machines/provider/formats.ts';
import { ScriptedProvider } from '#machines/provider/scripted-provider.ts';
import { PROVIDER_ERRORS } from '#machines/simulation/session/provider-errors.ts';
import { createProviderServer } from '../../cli/servers/provider-server.ts';
import { startListening } from '../../cli/servers/static-server.ts';
import { runJob } from './sdk-client.ts';

const TEXT = 'Reading "both" 🙂🙂🙂🙂🙂\nfiles.';
const THINKING = 'Both files are needed.';
const ARGS = [{ path: 'src/é.txt' }, { path: 'a longer "name".txt' }];
const CALLS = ARGS.map((args) => ({ tool: 'read', args }));
const SCRIPT = {
  turns: [
    { text: TEXT, thinking: THINKING, calls: CALLS, interleavesCalls: true },
    {
      errors: [{ status: 429, retryAfterSeconds: 7 }, { status: 0 }, { status: 0, dropsStream: true }],
      calls: CALLS,
    },
    { text: 'Done.', calls: [] },
    { text: 'The first ha', isCutOff: true, calls: [] },
    { text: 'I cannot help.', isRefusal: true, calls: [] },
    ...['overflow', 'authentication', 'overload'].map((name) => ({
      stopReason: 'error',
      error: PROVIDER_ERRORS[name].message,
      calls: [],
    })),
  ],
};
const OUTCOME_NAMES = [
  'batch',
  'rateLimit',
  'connection',
  'drop',
  'retry',
  'answer',
  'cutOff',
  'refusal',
  'overflow',
  'authentication',
  'overload',
];
const STOP_REASONS = {
  chatCompletions: ['tool_calls', 'stop', 'length', 'refusal'],
  responses: ['completed', 'completed', 'max_output_tokens', 'refusal'],
  messages: ['tool_use', 'end_turn', 'max_tokens', 'refusal'],
};
const CASES = Object.keys(WIRE_FORMATS).flatMap((api) =>
  [false, true].map((isStreamed) => ({ api, isStreamed })),
);
const JOB_RUNNERS = {
  TypeScript: (jobs) => Promise.all(jobs.map(runJob)),
  async Python(jobs) {
    const { stdout } = await promisify(execFile)('python', [
      join(import.meta.dirname, 'sdk_client.py'),
      JSON.stringify(jobs),
    ]);
    return JSON.parse(stdout);
  },
};

describe.each(Object.keys(JOB_RUNNERS))('the %s SDK', (language) => {
  let outcomeLists;
  beforeAll(async () => {
    await using servers = new AsyncDisposableStack();
    const jobs = [];
    for (const testCase of CASES) {
      const provider = new ScriptedProvider(SCRIPT, { minCachedTokens: 1 });
      const server = servers.use(createProviderServer((request) => provider.handleRequest(request)));
      jobs.push({ ...testCase, origin: await startListening(server, 0), requestCount: OUTCOME_NAMES.length });
    }
    outcomeLists = await JOB_RUNNERS[language](jobs);
  }, 120_000);

  describe.each(CASES)('through $api, streamed: $isStreamed', (testCase) => {
    const { api, isStreamed } = testCase;
    const getOutcome = (name) => outcomeLists[CASES.indexOf(testCase)][OUTCOME_NAMES.indexOf(name)];

    test('receives text and a batch', () =>
      expect(getOutcome('batch')).toMatchObject({ text: TEXT, args: ARGS }));

    test('receives thinking, except through Chat Completions', () =>
      expect(getOutcome('batch').thinking).toBe(api === 'chatCompletions' ? undefined : THINKING));

    test('reports each stop reason', () =>
      expect(
        ['batch', 'answer', 'cutOff', 'refusal'].map(
          (name) => getOutcome(name).stopReason ?? getOutcome(name),
        ),
      ).toEqual(STOP_REASONS[api]));

    test('reports a cache read after the first request', () => {
      expect(getOutcome('batch').cachedTokens).toBe(0);
      expect(getOutcome('answer').cachedTokens).toBeGreaterThan(0);
    });

    test('throws its own error class for each failure', () =>
      expect(
        ['rateLimit', 'connection', 'overflow', 'authentication', 'overload'].map(getOutcome),
      ).toMatchObject([
        { error: 'RateLimitError', retryAfter: '7' },
        { error: 'APIConnectionError' },
        { error: 'BadRequestError', message: expect.stringMatching(/too long|context window/) },
        { error: 'AuthenticationError' },
        { status: api === 'messages' ? 529 : 503 },
      ]));

    test('throws for a dropped stream, and receives the whole turn on a retry', () => {
      const expected = isStreamed
        ? { message: expect.stringMatching(/terminated|incomplete chunked read/) }
        : { error: 'APIConnectionError' };
      expect(getOutcome('drop')).toMatchObject(expected);
      expect(getOutcome('retry').args).toEqual(ARGS);
    });
  });
});
