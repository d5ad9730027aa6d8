import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadTestCourse } from '../../course/fixtures/courses.ts';

const SEARCH_TURN = { calls: [{ search: 'crate' }] };
const READ_TURN = { calls: [{ read: 'a.txt' }] };
const ANSWER_TURN = { say: 'Done.' };
const createRunFile = (keys) => JSON.stringify({ title: 'Run', prompt: 'Go.', ...keys });

async function loadStats(propLists, sampleLog = readFileSync('content/sample-log.jsonl', 'utf8')) {
  const { pages, formattedDiagnostics } = await loadTestCourse({
    'sample-log.jsonl': sampleLog,
    'workspaces/project/a.txt': 'text '.repeat(100),
    'agents/clerk.yaml': 'system: Answer.\nfacts: [A crate holds 24 bottles.]',
    'runs/reads.yaml': createRunFile({ workspace: 'project', turns: [READ_TURN, READ_TURN, ANSWER_TURN] }),
    'runs/stuck.yaml': createRunFile({ agent: 'clerk', repeat: [SEARCH_TURN] }),
    'runs/tasks/short.yaml': createRunFile({ agent: 'clerk', turns: [SEARCH_TURN, ANSWER_TURN] }),
    'runs/tasks/long.yaml': createRunFile({ agent: 'clerk', turns: [SEARCH_TURN, SEARCH_TURN, ANSWER_TURN] }),
    'lessons/stats.mdx': `# Stats\n\n${propLists.map((props) => `Value <Stat ${props} />.`).join('\n\n')}\n`,
  });
  const texts = Object.values(pages[0]?.widgets.Stat ?? {}).map(({ text }) => text);
  return { texts, formattedDiagnostics };
}

async function expectTexts(expectedByProps) {
  expect(await loadStats(Object.keys(expectedByProps))).toEqual({
    texts: Object.values(expectedByProps),
    formattedDiagnostics: [],
  });
}

test('measures a run, a turn and a step limit', () =>
  expectTexts({
    'run="reads" of="calls"': '2',
    'run="reads" of="calls" turn={3}': '0',
    'run="reads" of="turn" at="repeats"': '2',
    'run="stuck" of="turns" limit={5}': '5',
    'run="stuck" of="turns" limit={6} minus={{ limit: 1 }} over={{ limit: 2 }}': '2.5',
  }));

test('counts the runs of a directory', () =>
  expectTexts({
    'tasks="tasks" of="runs"': '2',
    'tasks="tasks" of="solved" limit={1}': '0',
    'tasks="tasks" of="solved" turn={3}': '1',
    'tasks="tasks" of="solved" limit={2} over={{ of: "runs" }} percent': '50',
  }));

test('gives the figures that "analyze" reports for the sample log', () =>
  expectTexts({
    'log of="tokens"': '71,079',
    'log of="cost" digits={4}': '0.0794',
    'log of="cost" at="highestCost" digits={4}': '0.0363',
    'log of="turn" at="largestResult"': '7',
    'log of="turn" at="compactions"': '12',
    'log of="turn" at="failedChecks" runNumber={2}': '8',
    'log of="failedChecks"': '3',
  }));

test('a cache miss raises the cost of its own turn only', async () => {
  const { texts } = await loadStats(
    [2, 3].map(
      (turn) => `run="reads" of="cost" event="idle" before={2} turn={${turn}} over={{ event: "none" }}`,
    ),
  );
  expect(Number(texts[0])).toBeGreaterThan(2);
  expect(texts[1]).toBe('1.0');
});

test.each([
  ['of="turns"', 'has no source'],
  ['log run="reads" of="turns"', '"run" has no effect'],
  ['run="reads" of="seconds" turn={1}', 'of="seconds" is not available'],
  ['run="reads" of="turn" at="compactions"', 'No turn matches'],
  ['run="reads" of="cost" event="idle"', 'requires "before" from 2 to 3'],
  ['run="reads" of="turns" over={{ of: "files" }}', '"over" is 0'],
  ['run="reads" of="turns" percent', 'requires "over"'],
  ['log of="turns"', 'requires a readable sample-log.jsonl'],
])('<Stat %s /> reports "%s"', async (props, expectedMessage) => {
  const { formattedDiagnostics } = await loadStats([props], '{}\n');
  expect(formattedDiagnostics).toEqual([expect.stringContaining(expectedMessage)]);
});
