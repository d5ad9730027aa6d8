import { expect, test } from 'vitest';
import { drawDiagram } from './mermaid-svg.ts';

const draw = (source) => drawDiagram(source.replaceAll(';', '\n'), 'Diagram').svg;
const listLabels = (svg) =>
  [...svg.matchAll(/<text[^>]* y="([\d.]+)"[^>]*>([^<]+)</g)]
    .toSorted((a, b) => a[1] - b[1])
    .map(([, , label]) => label);
/** The y coordinates of the tail and the head of each edge. */
const listEdgeEnds = (svg) =>
  [...svg.matchAll(/<polyline class="edge"[^>]* points="[\d.]+,([\d.]+)[^"]*,([\d.]+)"/g)].map((match) =>
    match.slice(1).map(Number),
  );
const readWidth = (svg) => Number(/ width="([\d.]+)"/.exec(svg)[1]);

test.each([
  'subgraph Outer;A;subgraph Inner;B;end;A --> Inner;end',
  'subgraph Outer;direction LR;A --> Inner;subgraph Inner;B;end;end',
  'subgraph Outer;A --> Inner;end;subgraph Inner;B;end',
])('in %j, the edge ends at the only box of the subgraph', (body) => {
  const svg = draw(`flowchart TD;${body}`);
  const innerTop = [...svg.matchAll(/<g class="subgraph">\s*<rect x="[^"]*" y="([^"]*)"/g)].at(-1)[1];
  expect(listLabels(svg)).toEqual(['Outer', 'A', 'Inner', 'B']);
  expect(listEdgeEnds(svg)[0][1]).toBeCloseTo(Number(innerTop));
});

test('a nested edge ends on the outline of a diamond', () => {
  const svg = draw('flowchart TD;subgraph Outer;subgraph Inner;A;end;Inner --> B{Done};end');
  const diamondTop = /<g class="node">\s*<polygon points="[\d.]+,([\d.]+)/.exec(svg)[1];
  expect(listEdgeEnds(svg)[0][1]).toBeCloseTo(Number(diamondTop));
});

test.each(['flowchart TD', 'stateDiagram-v2'])('a cycle in a %s starts at its first node', (header) => {
  const svg = draw(`${header};A --> B;B --> C;C --> A;C --> D;D --> A`);
  expect(listLabels(svg)).toEqual(['A', 'B', 'C', 'D']);
  expect(listEdgeEnds(svg).filter(([tail, head]) => head < tail)).toHaveLength(2);
});

test('only a horizontal flowchart that would be illegible is drawn vertically', () => {
  const measureChain = (length) =>
    readWidth(draw(`flowchart LR;${Array.from({ length }, (_, index) => `Stage${index}`).join('-->')}`));
  expect(measureChain(5)).toBeGreaterThan(500);
  expect(measureChain(20)).toBeLessThan(200);
});
