import { expect, test } from 'vitest';
import { createTempDirectory, loadCourseDirectory } from '../course/fixtures/courses.ts';

const READ_TURN = { calls: [{ read: 'a.txt' }] };
const ANSWER_TURN = { say: 'Done.' };
const createRunFile = (turns, overrides = { workspace: 'project' }) =>
  JSON.stringify({ title: 'Run', prompt: 'Go.', turns, ...overrides });

async function checkWidget(source) {
  const courseDirectory = createTempDirectory({
    'workspaces/project/a.txt': 'text '.repeat(100),
    'workspaces/other/a.txt': 'other',
    'agents/clerk.yaml': 'system: Answer.\nfacts: [A crate holds 24 bottles.]',
    'runs/reads.yaml': createRunFile([READ_TURN, READ_TURN, ANSWER_TURN]),
    'runs/short.yaml': createRunFile([ANSWER_TURN]),
    'runs/writes.yaml': createRunFile([{ calls: [{ write: 'b.txt', content: 'b' }] }, ANSWER_TURN]),
    'runs/fails.yaml': createRunFile([READ_TURN, { say: 'Partial', stop: 'error' }]),
    'runs/unanswered.yaml': createRunFile([READ_TURN]),
    'runs/other.yaml': createRunFile([READ_TURN, ANSWER_TURN], { workspace: 'other' }),
    'runs/custom.yaml': createRunFile([{ calls: [{ search: 'crate' }] }, ANSWER_TURN], { agent: 'clerk' }),
    'lessons/lab.mdx': `# Lab\n\n${source}\n`,
  });
  return (await loadCourseDirectory(courseDirectory)).formattedDiagnostics;
}

test.each([
  '<CacheLab run="custom" />',
  '<SubagentLab run="reads" subagent="reads" replaces={2} />',
  '<RuleLab run="reads" rule="r" description="d" compact={3} keep={100} />',
])('%s is valid', async (source) => {
  expect(await checkWidget(source)).toEqual([]);
});

test.each([
  ['<CacheLab run="fails" />', 'turn 2 of run "fails" fails'],
  ['<CacheLab run="short" />', 'has 1 turn(s)'],
  ['<SubagentLab run="reads" subagent="reads" replaces={3} />', 'include its last turn'],
  ['<SubagentLab run="reads" subagent="other" replaces={1} />', 'start from different files'],
  ['<SubagentLab run="reads" subagent="writes" replaces={1} />', 'change "b.txt"'],
  ['<SubagentLab run="writes" subagent="reads" replaces={1} />', 'change "b.txt"'],
  ['<SubagentLab run="reads" subagent="unanswered" replaces={1} />', 'no closing answer'],
  ['<RuleLab run="custom" rule="r" description="d" compact={2} />', 'has an "agent"'],
  ['<RuleLab run="reads" rule="r" description="d" compact={3} />', 'nothing to compact before turn 3'],
  [
    '<RuleLab run="reads" rule="r" description="d" compact={9} keep={1} />',
    'nothing to compact before turn 9',
  ],
])('%s reports "%s"', async (source, expectedMessage) => {
  expect(await checkWidget(source)).toEqual([expect.stringContaining(expectedMessage)]);
});
