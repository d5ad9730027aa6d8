import { describe, expect, test } from 'vitest';
import { loadTestCourse, renderPageHtml } from '../course/fixtures/courses.ts';
import { applyMarkerComments, extractCommands } from './code-notation.ts';

const FILES = { 'a.rs': 'fn a() {}\nfn b() {}\n', 'two.md': '# Two', 'a.svg': '<svg/>' };
const loadLesson = (source, extension = 'md') => loadTestCourse({ [`one.${extension}`]: source, ...FILES });
const toLines = (source) => source.split('\n').map((text) => ({ text }));

describe.each(['md', 'mdx'])('in .%s', (extension) => {
  test.each([
    [
      '!!! tip "T"\n\n    **A**\n\nB',
      '<aside title="tip" aria-label="T"><p><strong>A</strong></p></aside>\n<p>B',
    ],
    ['- A\n\n    !!! note\n        B\n- C', '<aside title="note"><p>B</p></aside>'],
    ['!!! note\r\n\tA\r\n\r\n\t!!! tip\r\n\t\tB', '<p>A</p><aside title="tip"><p>B</p></aside></aside>'],
    ['???+ note "T"\n    A', '<details open=""><summary>T</summary><p>A</p></details>'],
    [
      '````{admonition} T\n:class: tip\n```{note}\nA\n```\n````',
      '<aside title="tip" aria-label="T"><aside title="note"><p>A',
    ],
    ['```{code-block} python\n:linenos:\n\nx = 1\n```', /^x = 1$/],
    ['```rust,ignore\n{{#include a.rs:2}}\n```', /^fn b\(\) \{\}$/],
    ['```pwsh-session hl_lines="1 9"\nPS> dir\n```', 'dir'],
    ['```markdown\n{{#include b.rs}}\n```', '{{#include b.rs}}'],
    ['```markdown\n{{#include two.md}}\n```', '# Two'],
    ['[Two](two.html)', 'href="/lessons/two/"'],
    ['![A](a.svg#only-dark)', 'data-only-theme="dark"'],
    [
      '<picture><source media="(prefers-color-scheme: dark)" srcset="a.svg" /><img src="a.svg" alt="A" /></picture>',
      /"light".*"dark"/,
    ],
    ['```text\n!!! note\n{% if a %} // [!code ++]\n```', '!!! note\n{% if a %} // [!code ++]'],
    ['!!! that was close\n\n`{{ a }}` and C++ or i++', '<p>!!! that was close</p>'],
  ])('%j is rendered as %j', async (source, expected) => {
    const { pages, formattedDiagnostics } = await loadLesson(source, extension);
    expect(formattedDiagnostics).toEqual([]);
    expect(renderPageHtml(pages[0])).toMatch(expected);
  });

  test.each([
    '=== "A"\n\n    a\n\n=== "B"\n    b',
    '````{tab-set}\n```{tab-item} A\na\n```\n```{tab-item} B\nb\n```\n````',
  ])('%j is one group of tabs', async (source) => {
    const { pages, formattedDiagnostics } = await loadLesson(source, extension);
    const { Tabs, Tab } = pages[0].widgets;
    expect([formattedDiagnostics, Object.keys(Tabs).length, Object.keys(Tab).length]).toEqual([[], 1, 2]);
  });
});

test.each([
  ['!!! note\n\n    [a](missing.md)', /:3:5 Broken link/],
  ['```{note}\n\n[a](missing.md)\n```', /:3:1 Broken link/],
  ['A\n\nB {% include a.html %}', /:3:3 .*template tag.*file=/],
  ['{{< figure src="a.svg" >}}', /:1:1 .*Hugo.*Markdown image/],
  ['[a](two.md){ .button }', /:1:12 .*attribute list/],
  ['See {ref}`a`.', /:1:5 .*MyST role.*Markdown link/],
  ['```{toctree}\na\n```', /:1:1 .*sidebar/],
  ['```rust\nlet a;\n{{#include a.rs:anchor}}\n```', /:3:1 .*file=/],
  ['```rust\n# use a;\nb();\n```', /:2:1 .*not hidden/],
  ['```{code-cell} python\n:tags: [remove-cell]\nanswer = 1\n```', /:1:1 .*remove-cell.*published/],
  ['<div class="warning">\n\nA\n\n</div>', /:1:1 .*:::warning/],
  ['An ==important== word', /:1:4 .*<mark>/],
  ['![A](a b.png)', /:1:1 .*%20/],
])('%j is one located diagnostic', async (source, expected) => {
  expect((await loadLesson(source)).formattedDiagnostics).toEqual([expect.stringMatching(expected)]);
});

test.each([
  'About 5\n% of runs fail.',
  'Write \\{{ name }}, <code>{% if a %}</code> or ${{ secrets.A }}.',
  'The set {a, b}, the object {"a": {"b": 1}} and a === "b".',
  '<!-- {{ name }} -->\n\n    {% if a %}',
])('%j has no diagnostic', async (source) => {
  expect((await loadLesson(source)).formattedDiagnostics).toEqual([]);
});

test('a rejected tag adds no duplicate-id error', async () => {
  const { formattedDiagnostics } = await loadLesson('<hfoption id="a" />\n\n<hfoption id="a" />', 'mdx');
  expect(formattedDiagnostics).toEqual(Array(2).fill(expect.stringContaining('is not an HTML element')));
});

test('a React warning has a location', async () => {
  const { formattedDiagnostics } = await loadLesson('A\n\n<div tabindex="0">B</div>', 'mdx');
  expect(formattedDiagnostics).toEqual([expect.stringMatching(/:3:6 React warns.*tabIndex/)]);
});

test('marker comments become signs', () => {
  const lines = applyMarkerComments(
    toLines('a // [!code --]\nb # [!code ++]\n// highlight-next-line\nc\n"[!code ++]"'),
  );
  expect(lines.map(({ sign, text }) => sign + text)).toEqual(['-a', '+b', '*c', ' "[!code ++]"']);
});

test.each([
  ['console', '$ npm test\n> vitest\n3 passed', 'npm test'],
  ['console', 'a@b:~$ ls \\\n  -l\nout\n$ cat <<EOF\nx\nEOF\nx', 'ls \\\n  -l\ncat <<EOF\nx\nEOF'],
  ['sh', '$ ls\nout', 'ls'],
  ['sh', '# List\nls', undefined],
])('the commands of the %s block %j are %j', (language, source, expected) => {
  expect(extractCommands(toLines(source), language)).toBe(expected);
});
