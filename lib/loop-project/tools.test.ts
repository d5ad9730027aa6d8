import { execFile } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { createTempDirectory } from '#compiler/course/fixtures/courses.ts';
import { PACKAGE_ROOT } from '#compiler/fs/directories.ts';
import { getRuntimeFilePath } from '#compiler/runtime/runtime-files.ts';
import { getLevel, LANGUAGES, listLevels } from '../../conformance/real-model/project.ts';
import { createProjectArchive } from './archive.ts';
import { startAgent, startProvider } from './fixtures/agent.ts';
import { selectLevelFiles } from './select-files.ts';

describe.each(LANGUAGES)('%s', (language) => {
  test('the agent uses the tools and AGENTS.md on real files and processes', async () => {
    const calls = [
      { tool: 'edit', args: { path: 'a.txt', edits: [{ oldText: 'a\nb', newText: 'c\nd' }] } },
      { tool: 'bash', args: { command: 'echo started; sleep 600', timeout: 1 } },
      { tool: 'bash', args: { command: 'echo failed >&2; exit 3' } },
    ];
    const { origin, requests } = await startProvider([{ calls }, { text: 'Done.', calls: [] }]);
    const files = { 'a.txt': '\uFEFFa\r\nb\r\n', 'AGENTS.md': 'Use tabs.' };
    const agent = startAgent({ language, origin, files, input: 'y\ny\ny\n' });
    await agent.result;

    expect(requests[0].messages[0].content).toContain('Use tabs.');
    expect(agent.readFile('a.txt')).toBe('\uFEFFc\r\nd\r\n');
    expect(requests[1].messages.slice(-2).map(({ content }) => content)).toEqual([
      'started\n\nCommand timed out after 1 seconds',
      'failed\n\nCommand exited with code 3',
    ]);
  });

  test('the test command runs the scenarios of the loop and of every part', async () => {
    const levelFiles = selectLevelFiles({ get() {} }, listLevels(), getLevel('write-tools'), language);
    const archive = createProjectArchive(
      language,
      levelFiles,
      readFileSync(getRuntimeFilePath('grader.js'), 'utf8'),
    );
    const files = Object.entries(unzipSync(archive)).map(([path, bytes]) => [path, strFromU8(bytes)]);
    const cwd = join(createTempDirectory(Object.fromEntries(files)), 'my-agent');
    symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(cwd, 'node_modules'));
    const [command, script] = language === 'python' ? ['python', 'run.py'] : ['node', 'run.mjs'];

    const { stdout } = await promisify(execFile)(command, [`scenario-tests/${script}`], { cwd }).catch(
      (error) => error,
    );

    const scenarioCount = levelFiles.flatMap(({ level }) => level.scenarios).length;
    expect(stdout).toContain(`0 for your code, and ${scenarioCount} for the supplied examples (loop.`);
    expect(stdout).toMatch(/passed +loop\.[^]*passed +tools\./);
  });
});
