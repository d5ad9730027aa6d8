import { describe, expect, test } from 'vitest';
import { loadTestCourse } from './fixtures/courses.ts';

const createQuestion = (prompt, { marks = 'x ', props = '' } = {}) =>
  `<Question${props}>\n${prompt}\n\n${[...marks].map((mark) => `- [${mark}] A\n  > a\n`).join('')}</Question>\n`;
const WIDGET_FACTORIES = {
  Question: createQuestion,
  Reveal: (prompt) => `<Reveal>\n${prompt}\n\n> a\n</Reveal>\n`,
  Sort: (prompt) => `<Sort>\n${prompt}\n\n- G\n  - A\n    > a\n- H\n  - B\n    > b\n</Sort>\n`,
};

/** Returns each language's task ids by label. */
async function loadTaskIds(files) {
  const { editions, formattedDiagnostics } = await loadTestCourse(files);
  const [en, de] = editions.map(({ outline }) =>
    Object.fromEntries(outline.modules[0].lessons[0].tasks.map(({ label, id }) => [label, id])),
  );
  return { en, de, formattedDiagnostics };
}
const loadLessons = (english, german) =>
  loadTaskIds({ 'a.mdx': english.join('\n'), 'a.de.mdx': german.join('\n') });

describe.each(Object.entries(WIDGET_FACTORIES))(
  '%s elements that only position could pair',
  (_name, create) => {
    const loadPrompts = (english, german) =>
      loadLessons(...[english, german].map((prompts) => prompts.map((prompt) => create(prompt))));

    test.each([
      ['the original is reordered', ['Two', 'One'], ['Eins', 'Zwei']],
      ['the translation is reordered', ['One', 'Two'], ['Zwei', 'Eins']],
      ['one is inserted in the original', ['New', 'One', 'Two'], ['Eins', 'Zwei']],
      ['one is inserted in the translation', ['One', 'Two'], ['Neu', 'Eins', 'Zwei']],
      ['one is deleted from the original', ['Two'], ['Eins', 'Zwei']],
      ['one is replaced in the original', ['Two', 'New'], ['Eins', 'Zwei']],
    ])('keep their ids if %s', async (_edit, english, german) => {
      const before = await loadPrompts(['One', 'Two'], ['Eins', 'Zwei']);
      expect((await loadPrompts(english, german)).de).toMatchObject({
        Eins: before.de.Eins,
        Zwei: before.de.Zwei,
      });
    });

    test('are reported with the id to add', async () => {
      const { en, formattedDiagnostics } = await loadPrompts(['One', 'Two'], ['Eins', 'Zwei']);
      expect(formattedDiagnostics).toEqual(
        ['One', 'Two'].map((label) =>
          expect.stringContaining(`If it translates "${label}", add id="${en[label]}"`),
        ),
      );
    });
  },
);

test.each([
  ['their number of choices', [{}, { marks: 'x  ' }], ''],
  ['a code span', [{}, {}], ' `read`'],
  ['an id', [{ props: ' id="one"' }, {}], ''],
])('reordered questions are paired by %s', async (_key, [first, second], suffix) => {
  const { en, de, formattedDiagnostics } = await loadLessons(
    [createQuestion(`Two${suffix}`, second), createQuestion('One', first)],
    [createQuestion('Eins', first), createQuestion(`Zwei${suffix}`, second)],
  );
  expect([Object.values(de), formattedDiagnostics]).toEqual([Object.values(en).toReversed(), []]);
});

test.each([
  ['x ', 0],
  [' x', 1],
  ['x  ', 1],
])('a shared id with the marks "x " and "%s" has %i warnings', async (marks, length) => {
  const props = ' id="one"';
  const { formattedDiagnostics } = await loadLessons(
    [createQuestion('One', { props })],
    [createQuestion('Eins', { props, marks })],
  );
  expect(formattedDiagnostics).toEqual(
    Array.from({ length }, () => expect.stringMatching(/a\.de\.mdx:1.*shares the id "one"/)),
  );
});

test('reordered labs are paired by their run', async () => {
  const createRun = (title) =>
    `title: ${title}\nworkspace: w\nprompt: Go\ngate: { match: rm, reason: No }\nturns:\n  - calls: [{ bash: rm a, output: '' }]\n  - say: Done\n`;
  const createLab = (run, props = '') => `<GateLab run="${run}" protect="a"${props} />\n\n`;
  const { editions, formattedDiagnostics } = await loadTestCourse({
    'a.mdx': createLab('one', ' id="first"') + createLab('two', ' id="second"'),
    'a.de.mdx': createLab('two') + createLab('one'),
    'runs/one.yaml': createRun('One'),
    'runs/two.yaml': createRun('Two'),
    'workspaces/w/a': 'a',
  });
  expect(formattedDiagnostics).toEqual([]);
  expect(Object.keys(editions[1].pages[0].widgets.GateLab)).toEqual(['second', 'first']);
});

describe('translated goals', () => {
  const createRun = (goals) =>
    `title: T\nprompt: Go\nturns:\n  - calls: [{ write: a, content: A }, { write: b, content: B }]\n  - say: Done\ngoals:\n${Object.entries(
      goals,
    )
      .map(([text, file]) => `  - { text: ${text}, hint: Wait., happens: { changes: ${file} } }\n`)
      .join('')}`;
  const LESSON = '<Stepper run="fix" interactive />';
  const loadGoals = (english, german) =>
    loadTaskIds({
      'a.mdx': LESSON,
      'a.de.mdx': LESSON,
      'runs/fix.yaml': createRun(english),
      'runs/fix.de.yaml': createRun(german),
    });

  test('are paired by their conditions, in any order', async () => {
    const { de } = await loadGoals({ Two: 'b', One: 'a' }, { Eins: 'a', Zwei: 'b' });
    expect(de).toEqual({ Eins: 'fix/One', Zwei: 'fix/Two' });
  });

  test.each([
    ['equal conditions', { One: 'a', Two: 'a' }, { Eins: 'a', Zwei: 'a' }],
    ['different counts', { New: 'b', One: 'a' }, { Eins: 'a' }],
  ])('with %s keep their own ids, and are reported with the id to add', async (_cause, english, german) => {
    const { de, formattedDiagnostics } = await loadGoals(english, german);
    expect(de.Eins).toBe('fix/Eins');
    expect(formattedDiagnostics).toContainEqual(
      expect.stringMatching(/^runs\/fix.de.yaml:7:5 .* add id: "One"/),
    );
  });
});
