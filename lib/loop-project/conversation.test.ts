import { createServer } from 'node:http';
import { describe, expect, test } from 'vitest';
import { LANGUAGES } from '../../conformance/real-model/project.ts';
import { API_KEY, startAgent, startProvider, startServer } from './fixtures/agent.ts';
import pythonLoop from './python/loop.py' with { type: 'text' };
import javascriptLoop from './typescript/loop.ts' with { type: 'text' };

const MINIMAL_LOOPS = { python: pythonLoop, javascript: javascriptLoop };
const createBashTurn = (command) => ({ calls: [{ tool: 'bash', args: { command } }] });
const FINAL_TURN = { text: 'Done.', calls: [] };

describe.each(LANGUAGES)('%s', (language) => {
  test('a tool asks first even if the loop has no gate', async () => {
    const writeTurn = { calls: [{ tool: 'write', args: { path: 'a.txt', content: 'new' } }] };
    const { origin, requests } = await startProvider([writeTurn, FINAL_TURN]);
    const agent = startAgent({
      language,
      origin,
      files: { 'a.txt': 'old' },
      input: '',
      code: MINIMAL_LOOPS[language],
    });
    await agent.result;
    expect(requests[1].messages.at(-1).content).toBe('The user denied this tool call.');
    expect(agent.readFile('a.txt')).toBe('old');
  });

  test('a line steers during a run, and is the next prompt after it', async () => {
    const { origin, requests } = await startProvider([createBashTurn('touch a'), FINAL_TURN, FINAL_TURN]);
    const agent = startAgent({ language, origin });
    await agent.waitForOutput('[y/n]');
    agent.child.stdin.write('Use tabs.\ny\n');
    await agent.waitForOutput('Done.\n');
    agent.child.stdin.end('Thanks.\n');
    await agent.result;
    expect(requests.map(({ messages }) => messages.at(-1).content)).toEqual([
      'Fix it.',
      'Use tabs.',
      'Thanks.',
    ]);
    const { entries } = await agent.readLog();
    expect(entries.filter(({ kind }) => kind === 'user').map(({ text }) => text)).toEqual([
      'Fix it.',
      'Use tabs.',
      'Thanks.',
    ]);
  });

  test('Ctrl+C ends a command, and the conversation continues', async () => {
    // The shell's parent is the agent.
    const { origin, requests } = await startProvider([
      createBashTurn('kill -INT $PPID; sleep 600'),
      FINAL_TURN,
    ]);
    const agent = startAgent({ language, origin });
    agent.child.stdin.write('y\n');
    await agent.waitForOutput('[Stopped: aborted]');
    agent.child.stdin.end('Continue.\n');
    expect((await agent.result).exitCode).toBe(0);
    expect(requests[1].messages.slice(-2).map(({ content }) => content)).toEqual([
      '(no output)\nCommand exited with code 137\nCommand aborted',
      'Continue.',
    ]);
  });

  test('text appears before its stream ends, and Ctrl+C closes the stream', async () => {
    const { promise: streamClosed, resolve } = Promise.withResolvers();
    const server = createServer((request, response) => {
      if (request.method === 'GET') return void response.writeHead(404).end();
      response.writeHead(200, { 'content-type': 'text/event-stream' }).on('close', resolve);
      response.write(`data: ${JSON.stringify({ choices: [{ delta: { content: 'Partial' } }] })}\n\n`);
    });
    const agent = startAgent({ language, origin: await startServer(server) });
    await agent.waitForOutput('Partial');
    agent.child.kill('SIGINT');
    await streamClosed;
    agent.child.stdin.end();
    expect((await agent.result).stdout).toContain('[Stopped: aborted]');
    expect((await agent.readLog()).entries.at(-1).response).toMatchObject({
      stopReason: 'aborted',
      text: 'Partial',
    });
  });

  test('the log records the turns that compaction removes', async () => {
    const readTurns = ['a', 'b', 'c'].map((path) => ({ calls: [{ tool: 'read', args: { path } }] }));
    const { origin, requests } = await startProvider([...readTurns, FINAL_TURN]);
    const files = { a: 'a'.repeat(2900), b: 'b'.repeat(2900), c: 'c'.repeat(2900) };
    const agent = startAgent({ language, origin, files, input: '', settings: { CONTEXT_WINDOW: '3000' } });
    await agent.result;
    const { entries } = await agent.readLog();
    const removedIds = entries.flatMap(({ edit }) => edit?.targetId ?? []);
    const keptResults = entries.filter(({ kind, id }) => kind === 'result' && !removedIds.includes(id));
    const sentResults = requests.at(-1).messages.filter(({ role }) => role === 'tool');
    expect(removedIds).not.toHaveLength(0);
    expect(keptResults.map(({ text }) => text)).toEqual(sentResults.map(({ content }) => content));
  });

  test('escape sequences from the model and from tools are shown as text', async () => {
    const turn = { ...createBashTurn("printf '\\033[1A' # \u009b\u202e"), text: '\u001b[2J\r' };
    const { origin } = await startProvider([turn, FINAL_TURN]);
    const { stdout } = await startAgent({ language, origin, input: 'y\n' }).result;
    for (const escaped of ['\\u001b[2J\\u000d', '| \\u001b[1A', '\\u009b\\u202e'])
      expect(stdout).toContain(escaped);
    expect(stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  });

  test('a short key is redacted, and a placeholder is not', async () => {
    const { origin, requests } = await startProvider([createBashTurn('echo sk-1234 ollama'), FINAL_TURN]);
    const settings = { OPENAI_API_KEY: 'sk-1234', ANTHROPIC_API_KEY: 'ollama' };
    await startAgent({ language, origin, settings, input: 'y\n' }).result;
    expect(requests[1].messages.at(-1).content).toContain('[redacted] ollama');
  });

  test('the key is in no command’s environment, tool result or log', async () => {
    const { origin, requests } = await startProvider([
      createBashTurn('env; cat key.txt'),
      { ...FINAL_TURN, text: API_KEY },
    ]);
    const agent = startAgent({ language, origin, files: { 'key.txt': `saved ${API_KEY}` }, input: 'y\n' });
    await agent.result;
    for (const text of [requests[1].messages.at(-1).content, agent.readLogText()]) {
      expect(text).toContain('OPENAI_MODEL=scripted');
      expect(text).toContain('saved [redacted]');
      expect(text).not.toMatch(new RegExp(`_API_KEY|${API_KEY}`));
    }
  });
});
