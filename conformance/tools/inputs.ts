import * as fc from 'fast-check';
import type { ToolInput } from './format.ts';

export const FILES = {
  'a.py': 'one\ntwo\n',
  'src/b.py': 'one',
  'empty/': '',
  'l’e\u0301te\u0301.txt': 'one',
  '1\u202FPM.txt': 'one',
  'x y': 'one',
  '7': 'one',
};

// The recorder's root is a temporary directory, so no path may have more than one leading `..`.
// prettier-ignore
const pathArbitrary = fc.constantFrom(
  'a.py', './a.py', 'a.py/', '/work/a.py', '/work//src/../a.py', '../work/a.py', 'file:///work/a.py', '@a.py', ' a.py',
  'src', 'src/', 'src/b.py', 'src/new/c.py', 'empty', 'empty/c.py', '', '.', '/work', '/workspace/a.py', 'missing.py',
  'a.py/c', 'a.py/c/d', 'a.py/c/d/e', '/tmp', '/tmp/c', '~', '~/c', '~c', '../c', "l'été.txt", "it's", '1 PM.txt',
  'x\u00A0y', 'a.py/é', 'constructor',
);

const edit = { oldText: 'one', newText: '1' };
// prettier-ignore
const valueArbitrary = fc.constantFrom<unknown>(
  'a.py', 'one', 7, 1, 0, -1, 1.5, '2', ' 2 ', '1e0', '', 'TRUE', 'false', 'Infinity', true, false, null, [], [1], [[]],
  [null], {}, edit, [edit], [edit, {}], Array.from({ length: 6 }, () => ({})), { oldText: 'two' }, { oldText: 'two', newText: 2 }, [{ oldText: [], newText: null }],
  JSON.stringify(edit), JSON.stringify([edit]), '{}', '[]', 'null', '[',
);

const VALID_ARGUMENTS = { read: {}, edit: { edits: [edit] }, write: { content: 'new\n' } };
const toolArbitrary = fc.constantFrom('read', 'edit', 'write');

const pathInputArbitrary = fc
  .tuple(toolArbitrary, pathArbitrary)
  .map(([tool, path]) => ({ files: FILES, tool, args: { path, ...VALID_ARGUMENTS[tool] } }));

const PARAMETER_NAMES = {
  read: ['offset', 'limit'],
  edit: ['edits', 'oldText', 'newText'],
  write: ['content'],
};

const argumentInputArbitrary = toolArbitrary.chain((tool) =>
  fc
    .tuple(
      fc.constantFrom({ path: 'a.py' }, { path: 'a.py' }, {}),
      fc.dictionary(fc.constantFrom(...PARAMETER_NAMES[tool], 'path', 'extra'), valueArbitrary, {
        noNullPrototype: true,
      }),
    )
    .map(([defaults, args]) => ({ files: FILES, tool, args: { ...defaults, ...args } })),
);

// prettier-ignore
const fragmentArbitrary = fc.constantFrom(
  'a', 'b', 'c', 'def', 'x = 1', 'return', '$&', ' ', '  ', '\t', '\n', '\n', '\r\n', '\r\n', '\r', ' \n', "'", '’', '"', '“', '-',
  '—', '\u00A0', 'ﬁ', 'é', 'e\u0301', '😀', '\uFEFF',
);
const textArbitrary = fc.array(fragmentArbitrary, { maxLength: 4 }).map((fragments) => fragments.join(''));

/** Converts text as a model does that retypes it. */
const retypeText = (text: string) =>
  text
    .replace(/ *\r?\n/g, '\n')
    .replaceAll('’', "'")
    .replaceAll('"', '”')
    .replaceAll('—', '-');

const editInputArbitrary = fc
  .tuple(
    fc.array(fragmentArbitrary, { minLength: 1, maxLength: 40, size: 'max' }),
    fc.array(fc.tuple(fc.nat(), fc.integer({ min: 1, max: 5 }), fc.boolean(), textArbitrary), {
      minLength: 1,
      maxLength: 3,
    }),
  )
  .map(([fragments, ranges]) => {
    const edits = ranges.map(([position, length, isRetyped, newText]) => {
      const oldText = fragments
        .slice(position % fragments.length)
        .slice(0, length)
        .join('');
      return { oldText: isRetyped ? retypeText(oldText) : oldText, newText };
    });
    return { files: { f: fragments.join('') }, tool: 'edit', args: { path: 'f', edits } };
  });

const unrelatedEditInputArbitrary = fc
  .tuple(
    textArbitrary,
    fc.array(fc.record({ oldText: textArbitrary, newText: textArbitrary }, { noNullPrototype: true }), {
      maxLength: 2,
    }),
  )
  .map(([content, edits]) => ({ files: { f: content }, tool: 'edit', args: { path: 'f', edits } }));

/** Text near the line and byte limits for tool output. */
const longTextArbitrary = fc
  .array(
    fc.oneof(
      textArbitrary,
      fc
        .tuple(fc.constantFrom('x\n', '\n', `${'é'.repeat(20)}\r\n`), fc.integer({ min: 1999, max: 2001 }))
        .map(([line, count]) => line.repeat(count)),
      fc
        .tuple(fc.constantFrom('x', '€'), fc.integer({ min: 51198, max: 51201 }))
        .map(([character, count]) => character.repeat(count)),
      fc.constant('\n'),
    ),
    { maxLength: 3 },
  )
  .map((parts) => parts.join(''));

const lineCountArbitrary = fc.constantFrom(-1, 0, 1, 2, 2.5, 3, 1999, 2000, 2001, 5000);

const readInputArbitrary = fc
  .tuple(
    longTextArbitrary,
    fc.record({ offset: lineCountArbitrary, limit: lineCountArbitrary }, { requiredKeys: [] }),
  )
  // Pi throws a TypeError for a fractional offset at a line over the byte limit.
  .filter(([content, { offset }]) => offset !== 2.5 || content.length < 50_000)
  .map(([content, range]) => ({ files: { f: content }, tool: 'read', args: { path: 'f', ...range } }));

const bashInputArbitrary = fc
  .tuple(longTextArbitrary, fc.constantFrom('cat f', 'cat f; exit 3', 'cat f >&2'))
  // Above 200 KB, Pi's result can depend on the chunks in which the output arrives.
  .filter(([content]) => Buffer.byteLength(content) <= 200 * 1024)
  .map(([content, command]) => ({ files: { f: content }, tool: 'bash', args: { command } }));

export const toolInputArbitrary: fc.Arbitrary<ToolInput> = fc.oneof(
  { weight: 2, arbitrary: pathInputArbitrary },
  { weight: 2, arbitrary: argumentInputArbitrary },
  { weight: 4, arbitrary: editInputArbitrary },
  unrelatedEditInputArbitrary,
  readInputArbitrary,
  bashInputArbitrary,
);
