import { appendFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { getOtherSolution, LANGUAGES } from '../../conformance/real-model/project.ts';
import { startAgent, startProvider } from './fixtures/agent.ts';

/** The command's parent process is the agent. */
const CRASH_TURN = {
  thinking: 'Append first.',
  calls: [
    { tool: 'bash', args: { command: 'echo entry >> feeds.txt; kill -9 $PPID' } },
    { tool: 'read', args: { path: 'feeds.txt' } },
  ],
};
const FINAL_TURN = { text: 'Done.', calls: [] };

describe.each(LANGUAGES)('%s', (language) => {
  test.each(['chat', 'messages'])(
    'a crash in mid-batch is resumed on %s without repeating the command',
    async (api) => {
      const { origin, requests } = await startProvider([CRASH_TURN, FINAL_TURN, FINAL_TURN]);
      const parts = api === 'chat' ? getOtherSolution('sessions', language) : {};
      const agent = startAgent({ language, api, origin, parts });
      await agent.waitForOutput('[y/n]');
      agent.child.stdin.end('y\n');
      await agent.result;
      appendFileSync(agent.getLogPath(), '\n{"type":"message","id":"é');

      for (const prompt of ['Continue.', 'Thanks.'])
        expect(await agent.restart('--resume', agent.getLogPath(), prompt)).toMatchObject({
          exitCode: 0,
          stderr: '',
          stdout: expect.stringContaining('Done.'),
        });

      expect(agent.readFile('feeds.txt')).toBe('entry\n');
      const transcript = JSON.stringify(requests.at(-1).messages);
      expect(transcript).toMatch(
        /Fix it.*(may or may not have run|Outcome unknown|crash lost this result).*Continue/,
      );
      expect(transcript).toMatch(/Fix it.*"entry\\n".*Continue.*Done.*Thanks/);
      const { entries } = await agent.readLog();
      expect(entries).toHaveLength(9);
    },
  );

  test('a file that is not a log is left unchanged', async () => {
    const { origin } = await startProvider([FINAL_TURN]);
    const agent = startAgent({ language, origin, files: { 'notes.txt': 'text' }, input: '' });
    expect((await agent.restart('--resume', 'notes.txt')).stderr).toBe(
      'notes.txt is not a log of this agent.\n',
    );
    expect(agent.readFile('notes.txt')).toBe('text');
  });
});
