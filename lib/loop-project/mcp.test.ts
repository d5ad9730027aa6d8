import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { getOtherSolution, LANGUAGES } from '../../conformance/real-model/project.ts';
import { API_KEY, startAgent, startProvider } from './fixtures/agent.ts';

const SERVER_PATH = join(import.meta.dirname, 'fixtures/mcp-server.mjs');
const TRACKER = { command: process.execPath, args: [SERVER_PATH], env: { TRACKER_TOKEN: 'abc' } };
const createTurn = (name, args = {}) => ({ calls: [{ tool: `mcp__tracker__${name}`, args }] });
const LIST_TURN = createTurn('issues_list', { project: 'stash' });

describe.each(LANGUAGES)('%s', (language) => {
  /** Gives each of `answers` when its question appears. */
  async function startWithServers(mcpServers, turns, answers, parts = {}) {
    const { origin, requests } = await startProvider([...turns, { text: 'Done.', calls: [] }]);
    const files = { 'mcp.json': `\uFEFF${JSON.stringify({ mcpServers })}`, 'calls.txt': '' };
    const agent = startAgent({ language, origin, files, parts, settings: { MCP_CONFIG: 'mcp.json' } });
    for (const [index, answer] of answers.entries()) {
      await vi.waitUntil(() => agent.output.stdout.split('[y/n]').length > index + 1, { timeout: 60_000 });
      agent.child.stdin.write(`${answer}\n`);
    }
    agent.child.stdin.end();
    const getResults = () =>
      requests
        .at(-1)
        .messages.filter(({ role }) => role === 'tool')
        .map(({ content }) => content);
    return { agent, requests, getResults };
  }

  test('each tool call asks first, and a failure or an exit becomes its result', async () => {
    const turns = [
      createTurn('issues_list', { project: 'denied' }),
      createTurn('issues_list', { project: 'other' }),
      createTurn('exit'),
      LIST_TURN,
    ];
    const { agent, getResults } = await startWithServers({ tracker: TRACKER }, turns, [...'nyyy']);
    expect((await agent.result).exitCode).toBe(0);
    expect(getResults()).toEqual(
      ['denied', 'No project is named', 'exited', '#12'].map((text) => expect.stringContaining(text)),
    );
    expect(agent.readFile('calls.txt')).toBe('other\nstash\n');
  });

  test("a server's environment has its own variables and no provider key", async () => {
    const { agent, getResults } = await startWithServers(
      { tracker: TRACKER },
      [createTurn('get_environment')],
      ['y'],
    );
    await agent.result;
    expect(Object.keys(JSON.parse(getResults()[0])).filter((name) => /KEY|TOKEN|OPENAI/.test(name))).toEqual([
      'TRACKER_TOKEN',
    ]);
    expect(getResults()[0]).not.toContain(API_KEY);
  });

  test('a legacy server works after a server that cannot start', async () => {
    const tracker = { ...TRACKER, args: [SERVER_PATH, 'legacy'], tools: ['issues.list'] };
    const { agent, requests, getResults } = await startWithServers(
      { missing: { command: './missing' }, tracker },
      [LIST_TURN],
      ['y'],
    );
    expect((await agent.result).stdout).toMatch(/missing is unavailable[^]*MCP tools: 1 /);
    expect(requests[0].tools.map((tool) => tool.function.name)).toContain('mcp__tracker__issues_list');
    expect(getResults()[0]).toContain('#12');
  });

  test("a learner's own client works with the server", async () => {
    const parts = getOtherSolution('mcp', language);
    const { agent, requests } = await startWithServers({ tracker: TRACKER }, [], [], parts);
    expect((await agent.result).stdout).toContain('MCP tools: 4 ');
    expect(JSON.stringify(requests[0].tools)).toContain('Lists open issues.');
  });

  test('Ctrl+C ends a tool call that never returns', async () => {
    const { agent } = await startWithServers({ tracker: TRACKER }, [createTurn('wait')], ['y']);
    await vi.waitUntil(() => agent.readFile('calls.txt'), { timeout: 60_000 });
    agent.child.kill('SIGINT');
    expect((await agent.result).stdout).toContain('tools/call was aborted');
  });

  test('an invalid config names the file and the server', async () => {
    const { agent } = await startWithServers({ tracker: { args: [] } }, [], []);
    expect((await agent.result).stderr).toMatch(
      /^MCP_CONFIG: cannot use mcp.json. "tracker" needs a "command"/,
    );
  });
});
