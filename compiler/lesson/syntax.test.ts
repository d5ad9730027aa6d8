import { parseMermaid } from 'beautiful-mermaid';
import { describe, expect, test } from 'vitest';
import { loadTestCourse, renderPageHtml } from '../course/fixtures/courses.ts';
import { normalizeFlowchart } from './mermaid-flowchart.ts';

async function compileSource(source, extension = 'mdx', files = {}) {
  const { pages, formattedDiagnostics } = await loadTestCourse({ [`one.${extension}`]: source, ...files });
  return { html: pages[0]?.code && renderPageHtml(pages[0]), diagnostics: formattedDiagnostics };
}

describe.each(['md', 'mdx'])('in .%s', (extension) => {
  test.each([
    ['Inline $a*b*c$ and \\(n^2\\).', '<math>a*b*c</math> and <math>n^2</math>.'],
    [
      '$\\frac{1}{2}$, $`x<y`$, \\\\(k\\\\)',
      '<math>\\frac{1}{2}</math>, <math>x&lt;y</math>, <math>k</math>',
    ],
    ['$$\n\\{a\\} \\\\ x_{i}\n$$', '<math display="block">\\{a\\} \\\\ x_{i}</math>'],
    ['$$a\n= b$$\n\nAfter', '<math display="block">a\n= b</math></p>\n<p>After'],
    ['> $a +\n> b$ c', '<math>a +\nb</math> c'],
    ['\\[ x^2 \\]', '<math display="block">x^2</math>'],
    ['```math\nx\n```', '<math display="block">x</math>'],
    ['| a |\n| - |\n| $x_1$ |', '<td><math>x_1</math></td>'],
    ['\\[1\\] \\(optional\\) \\$x\\$', '[1] (optional) $x$'],
    ['$5 or `$x` and **b**', '$5 or <code>$x</code> and <strong>b</strong>'],
    [
      ':::warning[Be `very` careful]\nText\n:::',
      '<aside title="warning" aria-label="Be very careful"><p>Text</p></aside>',
    ],
    [
      'A\n::: danger Stop now\n- b\n:::\nC',
      /<aside title="caution" aria-label="Stop now"><ul>\s*<li>b<\/li>\s*<\/ul><\/aside>\s*<p>C/,
    ],
    [
      ':::note\n:::tip\nA\n:::\nB\n:::',
      '<aside title="note"><aside title="tip"><p>A</p></aside><p>B</p></aside>',
    ],
    ['1. A\n\n   :::tip{title="T"}\n   B\n   :::', '<aside title="tip" aria-label="T"><p>B</p></aside>'],
    [':::details More\nA\n:::', '<details><summary>More</summary><p>A</p></details>'],
    ['```text\n:::note\n```', ':::note'],
    ['## Set up {#my_own_id}', '<h2 id="my_own_id">Set up</h2>'],
    ['## Set `up`[[setup]]', '<h2 id="setup">Set <code>up</code></h2>'],
    ['## Setup\n\n## Other {#setup}', '<h2 id="setup-1">Setup</h2>'],
    ['## A \\{#b\\}', '>A {#b}</h2>'],
    ['**注意：**先运行测试。', '<strong>注意：</strong>先'],
  ])('%j is rendered as %j', async (source, expected) => {
    expect(await compileSource(source, extension)).toEqual({
      html:
        typeof expected === 'string' ? expect.stringContaining(expected) : expect.stringMatching(expected),
      diagnostics: [],
    });
  });

  test.each([
    '$5 and another $12',
    '$5-$10, US$3 or 4$',
    '$HOME/$USER:$PATH',
    'See feeds.py:30 and a::b',
    '$$ is the PID',
  ])('%j stays text', async (source) => {
    expect(await compileSource(source, extension)).toEqual({ html: `<p>${source}</p>`, diagnostics: [] });
  });

  test.each([
    ['A $\\nope{x}$', ':1:3 This formula cannot be typeset', '$\\nope{x}$'],
    ['A\n\n:::note\nB', ':3:1 ":::note" has no matching fence', ':::note'],
    [':::warnin\nB\n:::', 'Did you mean "warning"?', '<p>B</p>'],
    ['```mermaid\npie\n```', ':2:1 This Mermaid diagram cannot be drawn', 'pie'],
    ['```mermaid\ngraph LR\nA --> B\nB -->\n```', ':4:1 This Mermaid diagram cannot be drawn', 'A --&gt; B'],
    [
      '```mermaid\nstateDiagram\n[*] --> A\nnote right of A: lost\n```',
      ':4:1 The diagram is drawn without',
      '<svg',
    ],
  ])('%j has a located warning and keeps its content', async (source, warning, html) => {
    expect(await compileSource(source, extension)).toEqual({
      html: expect.stringContaining(html),
      diagnostics: [expect.stringContaining(warning)],
    });
  });
});

describe('Mermaid', () => {
  const createBlock = (source) => `\`\`\`mermaid\n${source}\n\`\`\`\n\n`;

  test.each([
    ['graph TD; A-->B; B-- yes -->C;', ['A', 'B', 'C', 'yes']],
    ['%% comment\nflowchart LR\naccTitle: Title\n开始 ---> 结束', ['开始', '结束']],
    ['flowchart\nA -.-> B\nB["f(x[0])"] ==>|"a|b"| C{Done?}', ['A', 'f(x[0])', 'a|b', 'Done?']],
    ['flowchart LR\nsubgraph S [Group]\nA\nend\nS --> B', ['Group', 'A', 'B']],
    [
      'sequenceDiagram\nparticipant A as Agent\nloop Turn\nA->>B: call\nend',
      ['Agent', 'B', 'call', 'loop [Turn]'],
    ],
  ])('%j is drawn with every label', async (source, expectedLabels) => {
    const { html, diagnostics } = await compileSource(createBlock(source));

    const labels = [...html.matchAll(/>([^<>]+)<\/text>/g)].map(([, label]) => label);
    expect([new Set(labels), diagnostics]).toEqual([new Set(expectedLabels), []]);
  });

  test('a subgraph contains a node that was declared before it', () => {
    const statements = ['graph TD', 'A --> B', 'subgraph S', 'B --> C', 'end'].map((text, lineIndex) => ({
      text,
      lineIndex,
    }));

    expect(parseMermaid(normalizeFlowchart(statements)).subgraphs[0].nodeIds).toEqual(['B', 'C']);
  });

  test('equal diagrams have distinct ids', async () => {
    const { html } = await compileSource(createBlock('graph LR\nA --> B').repeat(2));

    const ids = html.match(/ id="[^"]+"/g);
    expect(new Set(ids).size).toBe(ids.length);
  });

  test('a diagram refers to no other origin', async () => {
    const { html } = await compileSource(createBlock('classDiagram\nA <|-- B'));

    expect(html.match(/https?:[^"']+/g)).toEqual(['http://www.w3.org/2000/svg']);
  });
});

test.each([
  ['<Show code={`if a:\n    if b:\n\tgo()`} />', 'if a:\n    if b:\n\tgo()'],
  ['<Show code="a\n    b" />', 'a\n    b'],
  ['- Item\n\n  <Show code={`a\n      b`} />', 'a\n    b'],
  ['<pre>{`a\n    b`}</pre>', 'a\n    b'],
])('%j keeps its indentation', async (source, expected) => {
  const { html } = await compileSource(`import { Show } from './show.tsx';\n\n${source}`, 'mdx', {
    'show.tsx': 'export const Show = () => null;',
  });

  expect(html).toContain(`<pre>${expected}</pre>`);
});

test.each(['This:\n', ''])('a choice holds a code block after %j', async (text) => {
  const choice = `- [x] ${text}\n  \`\`\`js\n  let a;\n  \`\`\`\n\n  > Yes\n`;

  const result = await compileSource(`<Question>\nWhich?\n\n${choice}\n- [ ] That\n  > No\n</Question>`);

  expect(result).toEqual({ html: expect.stringContaining('let a;'), diagnostics: [] });
});

test.each([
  ['<Aside>A</Aside>', 'mdx', '<Callout type="note">'],
  ['<Tip>\n\nA\n\n</Tip>', 'md', ':::tip'],
  [
    "import Tabs from '@theme/Tabs';\nimport TabItem from '@theme/TabItem';",
    'mdx',
    /:2:1 .*Docusaurus.*<Tab label/,
  ],
  ["import { Steps } from 'nextra/components';", 'mdx', 'numbered list'],
  ["import Tabs from '@theme/Tabs';", 'md', 'Rename the file to .mdx'],
  ['<Question choices={[{ text: "A" }]} />', 'mdx', '- [x] correct'],
  ["{#if fw === 'pt'}\nA\n{/if}", 'mdx', '<Tabs>'],
])('%j in .%s names the equivalent', async (source, extension, expected) => {
  const { formattedDiagnostics } = await loadTestCourse({ [`one.${extension}`]: source });

  expect(formattedDiagnostics.at(-1)).toMatch(expected);
});
