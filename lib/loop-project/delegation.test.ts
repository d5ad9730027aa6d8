import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { LANGUAGES } from '../../conformance/real-model/project.ts';
import { startAgent, startProvider } from './fixtures/agent.ts';
import pythonLoop from './python/loop.py' with { type: 'text' };
import javascriptLoop from './typescript/loop.ts' with { type: 'text' };

const MINIMAL_LOOPS = { python: pythonLoop, javascript: javascriptLoop };
const TURNS = [
  { calls: [{ tool: 'subagent', args: { task: 'Replace a.txt.' } }] },
  { calls: [{ tool: 'write', args: { path: 'a.txt', content: 'new' } }] },
  { text: 'The report.', calls: [] },
  { text: 'Done.', calls: [] },
];

const getErrorFlags = (logText) => [...logText.matchAll(/"isError": ?(\w+)/g)].map(([, flag]) => flag);

describe.each(LANGUAGES)('a subagent in %s', (language) => {
  test('starts with only its task, and returns only its closing answer', async () => {
    const { origin, requests } = await startProvider(TURNS);
    const agent = startAgent({ language, origin, input: 'y\ny\n' });
    const { stdout } = await agent.result;
    expect(requests[1].messages.slice(1)).toEqual([{ role: 'user', content: 'Replace a.txt.' }]);
    expect(requests[1].tools.map((tool) => tool.function.name)).not.toContain('subagent');
    expect(requests[3].messages.slice(3)).toMatchObject([{ role: 'tool', content: 'The report.' }]);
    expect(agent.readFile('a.txt')).toBe('new');
    const childLogText = readFileSync(/Subagent started\. Log: (.+)\]/.exec(stdout)[1], 'utf8');
    expect([agent.readLogText(), childLogText].map(getErrorFlags)).toEqual([['false'], ['false']]);
  });

  test('asks before a change, even if the loop has no gate', async () => {
    const { origin, requests } = await startProvider(TURNS);
    const code = MINIMAL_LOOPS[language];
    const agent = startAgent({ language, origin, code, files: { 'a.txt': 'old' }, input: 'n\n' });
    await agent.result;
    expect(requests.slice(2).map(({ messages }) => messages.at(-1).content)).toEqual([
      'The user denied this tool call.',
      'The report.',
    ]);
    expect(agent.readFile('a.txt')).toBe('old');
  });

  test('stops at Ctrl+C, and so does the main agent', async () => {
    const { origin, requests } = await startProvider(TURNS);
    const agent = startAgent({ language, origin, code: MINIMAL_LOOPS[language] });
    await agent.waitForOutput('Allow write');
    agent.child.kill('SIGINT');
    await agent.waitForOutput('[Stopped: aborted]');
    expect(requests).toHaveLength(2);
  });
});
