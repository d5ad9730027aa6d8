import { expect, test } from 'vitest';
import { loadTestCourse } from '../course/fixtures/courses.ts';

const EDIT_RUN = `title: Edit
workspace: app
prompt: Go
turns:
  - calls:
      - bash: sleep 3
        output: slept
        ms: 3000
      - read: a.txt
  - calls:
      - write: b.txt
        content: new
      - write: b.txt
        content: newer
  - calls:
      - bash: python -m pytest -q
        output: 1 passed in 0.01s
  - say: Done
`;
const FILES = {
  'workspaces/app/a.txt': 'LIMIT = 2\n',
  'runs/edit.yaml': EDIT_RUN,
  'runs/answer.yaml': 'title: Answer\nprompt: Go\nturns:\n  - say: Done\n',
  'runs/log.yaml': 'title: Log\norigin: captured\nprompt: Go\nturns:\n  - say: Done\n',
};
const ABORT = 'with="do=escape*assistant_start:2*1"';
const createChoices = (...values) =>
  `\nWhich?\n\n${values.map((value) => `- It is \`${value}\`\n`).join('')}`;

const loadPrediction = (
  props,
  { children = 'Which?', stepper = 'run="edit" interactive', run = 'edit' } = {},
) =>
  loadTestCourse({
    ...FILES,
    'one.mdx': `# One\n\n<Predict id="p" run="${run}" ${props}>${children}</Predict>\n\n<Stepper ${stepper} />\n`,
  });

async function getPredictionData(props, settings) {
  const course = await loadPrediction(props, settings);
  expect(course.diagnostics.errors).toEqual([]);
  return course.pages[0].widgets.Predict.p;
}

test.each([
  ['of="turns"', '4', 8],
  ['of="calls"', '5', 8],
  ['of="calls" match="write b"', '2', 8],
  ['of="steps"', '9', 8],
  ['of="files"', '1', 8],
  ['of="finishedFirst" turn={1}', 'read a.txt', 3],
  ['of="receivedFirst" turn={1}', 'bash sleep 3', 3],
  ['of="written" path="b.txt"', 'yes', 5],
  ['of="written" path="a.txt"', 'no', 8],
  ['of="exists" path="b.txt"', 'yes', 8],
  [`of="exists" path="b.txt" ${ABORT}`, 'no', 4],
  ['of="testsPass"', 'yes', 8],
])('%s has the result %s at step index %i', async (props, result, stepIndex) => {
  const { outcome } = await getPredictionData(props);
  expect(outcome.result).toBe(result);
  expect(outcome.stepIndexByMode.parallel).toBe(stepIndex);
});

test('of="result" selects the choice that occurs in the result', async () => {
  const { choices, outcome } = await getPredictionData('of="result" call={2}', {
    children: createChoices('= 3', '= 2'),
  });
  expect(choices.map(({ label }) => label)).toEqual(['It is `= 3`', 'It is `= 2`']);
  expect(outcome.result).toBe('= 2');
});

test('the other mode reveals the result only if it has the same one', async () => {
  const listModes = async (props) => Object.keys((await getPredictionData(props)).outcome.stepIndexByMode);
  expect(await listModes('of="turns"')).toEqual(['parallel', 'sequential']);
  expect(await listModes('of="finishedFirst" turn={1} mode="sequential"')).toEqual(['sequential']);
});

test.each([
  ['of="turns" stepper="other"', 'no <Stepper> with the id "other"'],
  ['of="turns"', 'shows the run "answer"', { stepper: 'id="edit" run="answer"' }],
  ['of="turns" path="a.txt"', 'does not take "path"'],
  ['of="written"', 'requires "path"'],
  ['of="written" path="c.txt"', 'has the path "c.txt"'],
  ['of="calls" match="edit"', 'No call starts with "edit"'],
  ['of="finishedFirst" turn={3}', 'Turn 3 has no batch'],
  ['of="finishedFirst" turn={2}', 'the same tool and primary argument'],
  ['of="result" call={2}', 'two or more choices'],
  ['of="result" call={9}', 'Call 9 has no result', { children: createChoices('a', 'b') }],
  ['of="result" call={2}', '0 choices occur', { children: createChoices('= 3', '= 4') }],
  ['of="result" call={2}', '2 choices occur', { children: createChoices('LIMIT', '= 2') }],
  [`of="testsPass" ${ABORT}`, 'no test report'],
  ['of="turns" with="do=jump*turn_start:1*"', 'invalid parameter'],
  ['of="turns" with="do=escape*turn_start:9*"', '"turn_start:9" in "with" does not occur'],
  ['of="turns" with="gate=ask"', 'waits at a gate'],
  [`of="turns" ${ABORT}`, 'has no control', { stepper: 'run="edit"' }],
  ['of="seconds"', 'A captured run has no data', { run: 'log', stepper: 'run="log"' }],
])('%s reports: %s', async (props, expectedText, settings) => {
  const { formattedDiagnostics } = await loadPrediction(props, settings);
  expect(formattedDiagnostics.find((text) => text.startsWith('one.mdx:3:'))).toContain(expectedText);
});
