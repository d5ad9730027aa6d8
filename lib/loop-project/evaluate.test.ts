import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createTempDirectory } from '#compiler/course/fixtures/courses.ts';
import { createTurns, SCRIPTED_MODELS, selectBehaviour } from '#machines/evals/scripted-models.ts';
import { EVAL_TASKS } from '#machines/evals/tasks.ts';
import { createSettings, extractProject, LANGUAGES } from '../../conformance/real-model/project.ts';
import { VENV_PYTHON_PATH } from '../../scripts/venv.mjs';
import { startProvider } from './fixtures/agent.ts';

const [PYTHON_TASK, , , NODE_TASK] = EVAL_TASKS;

/** Runs the download's eval command with one seed. `turns` are those of a model on a server. */
async function runEvalCommand(language, { args = [], tasks = EVAL_TASKS, turns, input = '' }) {
  const directory = createTempDirectory({});
  extractProject(directory, language);
  const cwd = join(directory, 'my-agent');
  const suitePath = join(cwd, 'eval-suite.json');
  writeFileSync(suitePath, JSON.stringify({ ...JSON.parse(readFileSync(suitePath, 'utf8')), tasks }));
  const { origin, requests } = await startProvider(turns ?? []);
  const env = {
    PATH: [dirname(VENV_PYTHON_PATH), process.env.PATH].join(delimiter),
    CONTEXT_WINDOW: '60000',
    ...createSettings('chat', origin, 'scripted'),
  };
  const [program, file] =
    language === 'python' ? [VENV_PYTHON_PATH, 'evaluate.py'] : [process.execPath, 'evaluate.ts'];
  const { promise, resolve } = Promise.withResolvers();
  execFile(program, [file, '--seeds', '1', ...args], { cwd, env }, (_error, stdout, stderr) =>
    resolve({ stdout, stderr }),
  ).stdin.end(input);
  const { stdout, stderr } = await promise;
  const reportJson = /tokens:\n([^]+)/.exec(stdout)?.[1];
  const [trialCount, passRate, meanTurns, meanCost] = Object.values(JSON.parse(reportJson ?? '{}'));
  return { stdout, stderr, requests, report: reportJson && { trialCount, passRate, meanTurns, meanCost } };
}

describe.each(LANGUAGES)('the eval command in %s', { timeout: 60_000 }, (language) => {
  test("reports a scripted model's pass rate, turns and cost", async () => {
    const { report, stderr, requests } = await runEvalCommand(language, {
      args: ['--scripted', 'scripted-60'],
    });
    const behaviours = EVAL_TASKS.map((task) => selectBehaviour(SCRIPTED_MODELS['scripted-60'], task, 0));
    const fixCount = behaviours.filter((behaviour) => behaviour === 'fix').length;
    const turnCount = EVAL_TASKS.flatMap((task, index) => createTurns(task, behaviours[index])).length;
    expect(fixCount % 4, 'the seed has both passes and failures').toBeGreaterThan(0);
    expect([stderr, requests]).toEqual(['', []]);
    expect(report).toMatchObject({ trialCount: 4, passRate: fixCount / 4, meanTurns: turnCount / 4 });
    expect(report.meanCost).toBeGreaterThan(0);
  });

  test("asks before a real model's command, and before the tests", async () => {
    const turns = [{ calls: [{ tool: 'bash', args: { command: 'touch a' } }] }, { text: 'Done.', calls: [] }];
    const { stdout, stderr, report } = await runEvalCommand(language, {
      tasks: [PYTHON_TASK],
      turns,
      input: 'n\nn\n',
    });
    expect(stdout).toMatch(/Allow bash[^]+Allow tests/);
    expect([stderr.trim(), report]).toEqual([
      'The tests were not approved, so there is no report.',
      undefined,
    ]);
  });

  test('passes a real fix, but not code that exits before the tests run', async () => {
    const createExitTurns = (path, content) => [
      { calls: [{ tool: 'write', args: { path, content } }] },
      { text: 'Done.', calls: [] },
    ];
    const turns = [
      ...createExitTurns('pages.py', 'import os\nos._exit(0)\n'),
      ...createTurns(PYTHON_TASK, 'fix'),
      ...createExitTurns('backoff.ts', 'export const getDelayMs = process.exit(0);\n'),
      ...createTurns(NODE_TASK, 'fix'),
    ];
    const args = ['--yes', '--seeds', '2'];
    const { stdout } = await runEvalCommand(language, { args, tasks: [PYTHON_TASK, NODE_TASK], turns });
    expect(stdout.match(/(?<=\[Tests )\w+/g)).toEqual(['failed', 'passed', 'failed', 'passed']);
  });
});
