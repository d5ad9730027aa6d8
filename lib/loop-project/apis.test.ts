import { describe, expect, test } from 'vitest';
import { APIS, LANGUAGES } from '../../conformance/real-model/project.ts';
import { startAgent, startProvider } from './fixtures/agent.ts';
import pythonLoop from './python/loop.py' with { type: 'text' };
import javascriptLoop from './typescript/loop.ts' with { type: 'text' };

const MINIMAL_LOOPS = { python: pythonLoop, javascript: javascriptLoop };
const read = { tool: 'read', args: { path: 'a.txt' } };
const edit = { tool: 'edit', args: { path: 'a.txt', edits: [{ oldText: 'old', newText: 'né' }] } };
const files = { 'a.txt': 'old\r\n' };

describe.each(LANGUAGES.flatMap((language) => APIS.map((api) => [language, api])))(
  '%s, %s',
  (language, api) => {
    test('the example solution recovers from provider errors, edits a file and saves a log', async () => {
      const { origin } = await startProvider([
        { errors: [{ status: 429, retryAfterSeconds: 1 }], calls: [read, edit], interleavesCalls: true },
        { calls: [{ tool: 'read', args: {}, rawArguments: '{"path": ' }] },
        { errors: [{ status: 0, dropsStream: true }], text: 'The file is fixed.', calls: [] },
      ]);
      const agent = startAgent({ language, api, origin, files, input: 'y\n' });
      const { stdout, stderr, exitCode } = await agent.result;
      expect({ stderr, exitCode }).toEqual({ stderr: '', exitCode: 0 });
      expect(agent.readFile('a.txt')).toBe('né\r\n');
      expect(stdout.match(/^Allow /gm)).toHaveLength(1);
      expect(stdout).toContain('The file is fixed.');
      expect(stdout).toContain(`context window of ${api === 'messages' ? 50_000 : 60_000} tokens`);
      const { agentName, entries, trace } = await agent.readLog();
      expect(agentName).toBe('my-agent');
      expect(entries.filter(({ kind }) => kind === 'user').map(({ text }) => text)).toEqual(['Fix it.']);
      expect(trace.calls.map(({ call, result }) => [call.tool, result.isError])).toEqual([
        ['read', false],
        ['edit', false],
        ['read', true],
      ]);
      const responses = entries.flatMap(({ response }) => response ?? []);
      expect(responses.map(({ stopReason }) => stopReason)).toEqual([
        'error',
        'toolUse',
        'toolUse',
        'error',
        'stop',
      ]);
      expect(responses.at(-1).usage.cacheReadTokens).toBeGreaterThan(0);
    });
  },
);

describe.each(LANGUAGES)('%s sends reasoning back although the loop does not copy it', (language) => {
  const runAgent = (api, origin) =>
    startAgent({ language, api, origin, files, input: '', code: MINIMAL_LOOPS[language] }).result;

  test.each([
    ['responses', '"encrypted_content":'],
    ['messages', '"signature":'],
  ])('%s', async (api, expectedField) => {
    const { origin, requests } = await startProvider([
      { thinking: 'First I read the file.', text: 'Reading.', calls: [read] },
      { text: 'Done.', calls: [] },
    ]);
    expect(await runAgent(api, origin)).toMatchObject({ stderr: '', exitCode: 0 });
    expect(JSON.stringify(requests[1])).toContain(expectedField);
  });

  test('chat, with the reasoning_content of a local server', async () => {
    const { origin, requests } = await startProvider(
      [{ calls: [read] }, { text: 'Done.', calls: [] }],
      (response) => ({
        ...response,
        events: [{ data: { choices: [{ delta: { reasoning_content: 'I think.' } }] } }, ...response.events],
      }),
    );
    await runAgent('chat', origin);
    expect(requests[1].messages.at(-2).reasoning_content).toBe('I think.');
  });
});

describe.each(LANGUAGES)('%s handles llama.cpp’s', (language) => {
  test('overflow error as context_length_exceeded', async () => {
    const overflow = {
      status: 400,
      body: { error: { code: 400, message: 'Too large.', type: 'exceed_context_size_error' } },
    };
    const turns = [
      { calls: [read] },
      { calls: [{ ...read, args: { path: './a.txt' } }] },
      { calls: [] },
      { text: 'Done.', calls: [] },
    ];
    const { origin, requests } = await startProvider(turns, (response) =>
      requests.length === 3 ? overflow : response,
    );
    const { stdout } = await startAgent({ language, api: 'messages', origin, files, input: '' }).result;
    expect(requests[3].messages.length).toBeLessThan(requests[2].messages.length);
    expect(stdout).toContain('Done.');
  });

  test('completed response at the output limit as cut off', async () => {
    const { origin } = await startProvider([{ text: 'This has more than two tokens.', calls: [] }]);
    const agent = startAgent({
      language,
      api: 'responses',
      origin,
      input: '',
      settings: { MAX_OUTPUT_TOKENS: '2' },
    });
    expect((await agent.result).stdout).toContain('[Stopped: cut_off]');
  });
});
