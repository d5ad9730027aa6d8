import { renderMermaidSVG } from 'beautiful-mermaid';
import { renderGraph } from './mermaid-edges.ts';
import { decodeLabels, DiagramSyntaxError, normalizeFlowchart, type Statement } from './mermaid-flowchart.ts';

/** Layout time grows faster than the number of statements. */
const MAX_STATEMENT_COUNT = 300;
/** The smallest scale at which text is legible. See mermaid.css. */
const MIN_SCALE = 0.75;
/** The widths in pixels of a lesson's text and of its whole column, in a window of 1280 pixels. */
const TEXT_WIDTH = 700;
const COLUMN_WIDTH = 960;
/** A horizontal flowchart that would shrink below this scale is drawn from top to bottom, if that is narrower. */
const MIN_HORIZONTAL_SCALE = 0.65;
/** The SVG also inherits `--muted` and `--accent`, which the theme defines under the same names. */
const COLORS = {
  bg: 'var(--card)',
  fg: 'var(--ink)',
  line: 'var(--edge)',
  border: 'var(--edge)',
  surface: 'var(--well)',
};

const FLOWCHART_HEADER = /^(flowchart|graph)\b/;
const OTHER_HEADER = /^(sequenceDiagram|classDiagram|erDiagram|stateDiagram|xychart)\b/;
const METADATA =
  /^\s*---\n[^]*?\n---|%%\{[^]*?\}%%|^[ \t]*(?:%%.*|accDescr\s*\{[^}]*\}|acc(?:Title|Descr)\s*:.*)/gm;
/** Statements that have no text in the drawing. */
const TEXTLESS_STATEMENT =
  /^(end|direction|autonumber|(de)?activate|rect|style|classDef|linkStyle|[xy]-axis|bar|line)\b/;
const SYNTAX_WORDS =
  /^(?:note (?:over|\w+ of|for)|participant|actor|state|class|namespace|title|else|and)\b|\bas\b|<br ?\/?>|[-.|}]+[xo]\b|\bo[-.|{]+|-x/gi;

/** Splits `source` at line ends. A flowchart is also split at semicolons, and never inside quotes or a label. */
function splitStatements(source: string): Statement[] {
  const text = source.replace(METADATA, (metadata) => metadata.replace(/.+/g, ''));
  const pattern = FLOWCHART_HEADER.test(text.trim())
    ? /(?:"[^"]*"|\[[^\]"\n]*\]|\([^)"\n]*\)|\|[^|"\n]*\||[&#]\w+;|[^;\n])+/g
    : /.+/g;
  return [...text.matchAll(pattern)]
    .map((match) => ({ text: match[0].trim(), lineIndex: text.slice(0, match.index).split('\n').length - 1 }))
    .filter((statement) => statement.text !== '');
}

/** Returns the first statement with a word that `svg` lacks. beautiful-mermaid skips what it cannot parse. */
const findOmittedStatement = (statements: Statement[], svg: string) =>
  statements.find(
    ({ text }) =>
      !TEXTLESS_STATEMENT.test(text) &&
      text
        .replace(SYNTAX_WORDS, ' ')
        .match(/[\p{L}\p{N}]+/gu)
        ?.some((word) => !svg.includes(word)),
  );

/** An author's fill is the same in both themes, so the text on it is black or white according to its lightness. */
const setContrastingText = (node: string) => {
  const fill = /fill="(#\w+|(?!none|transparent)[a-z]+)"/.exec(node.split('<text')[0] ?? '')?.[1];
  const style = `style="fill:oklch(from ${fill} clamp(0, (0.6 - l) * 1000, 1) 0 0)"`;
  return fill ? node.replaceAll('fill="var(--_text)"', style) : node;
};

/** Scopes the ids and styles in `svg` to `id`, and removes its references to other origins. */
const scopeSvg = (svg: string, id: string) =>
  svg
    .replace(/<style>([^]*?)<\/style>/g, (_, css: string) => {
      const rules = css
        .replace(/^\s*@import.*|\/\*[^]*?\*\//gm, '')
        .replace(/\bsvg \{/g, '& {')
        .replace(/\s+/g, ' ');
      return `<style>#${id} {${rules}}</style>`;
    })
    .replace(/<g class="node"[^]*?<\/g>/g, setContrastingText)
    .replace(/<\w[^>]*>/g, (tag) =>
      tag
        .replace(/ data-[\w-]+="[^"]*"| [\w-]+="[^"]*url\((?!#)[^"]*"/g, '')
        .replace(/ id="|url\(#/g, (prefix) => `${prefix}${id}-`),
    );

const renderSvg = (source: string) => renderMermaidSVG(source, { ...COLORS, transparent: true, padding: 20 });
const readWidth = (svg: string) => Math.ceil(Number(/ width="([\d.]+)"/.exec(svg)?.[1]));

function renderFlowchart(source: string): string {
  const svg = renderGraph(source, renderSvg);
  const verticalSource = source.replace(/^flowchart (LR|RL)/i, 'flowchart TD');
  if (verticalSource === source || readWidth(svg) * MIN_HORIZONTAL_SCALE <= COLUMN_WIDTH) return svg;
  const verticalSvg = renderGraph(verticalSource, renderSvg);
  return readWidth(verticalSvg) < readWidth(svg) ? verticalSvg : svg;
}

function renderStatements(statements: Statement[]): string {
  const source = statements.map(({ text }) => text).join('\n');
  if (FLOWCHART_HEADER.test(source)) return renderFlowchart(normalizeFlowchart(statements));
  return source.startsWith('stateDiagram') ? renderGraph(source, renderSvg) : renderSvg(source);
}

/**
 * Draws Mermaid `source` as an SVG element with `id`.
 * @throws If the diagram cannot be drawn. A `DiagramSyntaxError` has the line.
 */
export function drawDiagram(source: string, id: string) {
  const statements = splitStatements(
    source.replace(
      /(?<![&:]\s?)#(\d+|quot|amp|lt|gt);/g,
      (_, name: string) => `&${/\d/.test(name) ? '#' : ''}${name};`,
    ),
  );
  const { text: header = '', lineIndex = 0 } = statements[0] ?? {};
  const isFlowchart = FLOWCHART_HEADER.test(header);
  if (!isFlowchart && !OTHER_HEADER.test(header))
    throw new DiagramSyntaxError(`the type "${header.split(' ')[0]}" is not supported`, lineIndex);
  if (statements.length > MAX_STATEMENT_COUNT)
    throw new Error(`it has ${statements.length} statements, and the limit is ${MAX_STATEMENT_COUNT}`);
  const svg = decodeLabels(renderStatements(statements))
    // The library's placeholder cannot be translated, and its faint text has insufficient contrast.
    .replaceAll('>(no attributes)<', '><')
    .replaceAll('var(--_text-faint)', 'var(--_text-muted)');
  const width = readWidth(svg);
  if (!(width > 0) || !svg.includes('<text')) throw new Error('it has no statement that can be drawn');
  const size = `inline-size:clamp(${Math.ceil(width * MIN_SCALE)}px,100%,${width}px);`;
  const classNames = [
    ...(width > TEXT_WIDTH ? ['wide-diagram'] : []),
    ...(width * MIN_SCALE > COLUMN_WIDTH ? ['oversized-diagram'] : []),
  ];
  const readField = (pattern: RegExp) =>
    pattern
      .exec(source)?.[1]
      ?.trim()
      .replace(/^(["'])(.*)\1$/, '$2');
  return {
    svg: scopeSvg(svg, id).replace(
      /^<svg([^>]*) style="/,
      `<svg id="${id}" class="${classNames.join(' ')}" aria-hidden="true"$1 style="${size}`,
    ),
    caption: readField(/^\s*---\n(?:(?!---).*\n)*?title:(.*)/),
    label: readField(/^\s*accTitle\s*:(.*)/m),
    description: readField(/^\s*accDescr\s*:(.*)/m) ?? readField(/^\s*accDescr\s*\{([^}]*)/m),
    omittedStatement: isFlowchart ? undefined : findOmittedStatement(statements.slice(1), svg),
  };
}
