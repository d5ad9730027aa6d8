/** A line of a diagram's source. `lineIndex` counts from the first line of the block's content. */
export interface Statement {
  text: string;
  lineIndex: number;
}

export class DiagramSyntaxError extends Error {
  readonly lineIndex: number;

  constructor(message: string, lineIndex: number) {
    super(message);
    this.lineIndex = lineIndex;
  }
}

const ID = String.raw`[\p{L}\p{M}\p{N}_]+(?:[-.][\p{L}\p{M}\p{N}_]+)*`;
const SHAPES = String.raw`((( ))),([ ]),(( )),[[ ]],[( )],[/ \],[\ /],[/ /],[\ \],{{ }},[ ],( ),{ },> ]`
  .split(',')
  .map((shape) => {
    const [open = '', close = ''] = shape.split(' ');
    const label = String.raw`\s*"[^"]*"\s*|[^"\[\](){}][^\[\]{}]*?`;
    const pattern = new RegExp(String.raw`^\s*${RegExp.escape(open)}(${label})${RegExp.escape(close)}`);
    // beautiful-mermaid has no parallelogram.
    return /^(\[\/ \/|\[\\ \\)\]$/.test(shape)
      ? { open: '[', close: ']', pattern }
      : { open, close, pattern };
  });
const NODE_ID = new RegExp(`^${ID}`, 'u');
const SUBGRAPH = new RegExp(String.raw`^subgraph\s+(?:(${ID})\s*\[(.+)\]|(.+))$`, 'u');
const EDGE =
  /^(?<start><)?(?<stroke>-{2,}(?=>)|-{3,}|={2,}(?=>)|={3,}|-\.+-)(?<end>>)?(?:\s*\|(?<label>"[^"]*"|[^|]*)\|)?/;
const LABELLED_EDGE =
  /^(?<start><)?(?<stroke>--|==|-\.)(?![-=>.])\s*(?<label>"[^"]*"|.+?)\s*(?:-{2,}|={2,}|\.+-)(?<end>>)?/;

/** Characters that end a label in beautiful-mermaid's parser. They are replaced with private-use characters. */
const LABEL_DELIMITERS = '[](){}|';
const PRIVATE_USE_START = 0xf8f0;

const encodeLabel = (label: string) =>
  label
    .trim()
    .replace(/^"`?([^]*?)`?"$/, '$1')
    .replace(/\s*\n\s*/g, '<br>')
    .replace(/[[\](){}|]/g, (delimiter) =>
      String.fromCharCode(PRIVATE_USE_START + LABEL_DELIMITERS.indexOf(delimiter)),
    ) || ' ';

export const decodeLabels = (svg: string) =>
  svg.replace(/[\uf8f0-\uf8f6]/g, (code) => LABEL_DELIMITERS.charAt(code.charCodeAt(0) - PRIVATE_USE_START));

const encodeId = (id: string) => id.replace(/[^\w,-]/gu, (character) => `_${character.codePointAt(0)}`);

function formatEdge({ start = '', stroke = '', end, label }: Record<string, string | undefined>): string {
  const [arrow, line] = stroke.includes('.')
    ? ['-.->', '-.-']
    : stroke.includes('=')
      ? ['==>', '===']
      : ['-->', '---'];
  return `${start}${end ? arrow : line}${label ? `|${encodeLabel(label)}|` : ''}`;
}

/** Splits a chain such as `A[a]-->B & C` into node ids and operators, and adds each node's shape to `shapes`. */
function parseChain({ text, lineIndex }: Statement, shapes: Map<string, string>) {
  const tokens: (string | { id: string; className: string })[] = [];
  let remainder = text;
  const consumePattern = (pattern: RegExp) => {
    const match = pattern.exec(remainder);
    remainder = remainder.slice(match?.[0].length ?? 0).trimStart();
    return match;
  };
  for (let id = consumePattern(NODE_ID)?.[0]; id !== undefined; id = consumePattern(NODE_ID)?.[0]) {
    const shape = SHAPES.find(({ pattern }) => pattern.test(remainder));
    if (shape)
      shapes.set(id, `${shape.open}${encodeLabel(consumePattern(shape.pattern)?.[1] ?? '')}${shape.close}`);
    tokens.push({ id, className: consumePattern(/^:::\w+/)?.[0] ?? '' });
    if (remainder === '') return tokens;
    const operator = consumePattern(/^&/) ?? consumePattern(EDGE) ?? consumePattern(LABELLED_EDGE);
    if (!operator) break;
    tokens.push(operator.groups ? formatEdge(operator.groups) : '&');
  }
  throw new DiagramSyntaxError(`"${text.split('\n')[0]}" is not supported flowchart syntax`, lineIndex);
}

/**
 * Rewrites a flowchart in the subset of Mermaid that beautiful-mermaid parses correctly, with one edge on each line. Its
 * parser ignores what it does not recognize, so `A-->B` would become one node named "A--".
 * @throws {DiagramSyntaxError} If a statement has no equivalent in that subset.
 */
export function normalizeFlowchart([header, ...statements]: Statement[]): string {
  const shapes = new Map<string, string>();
  const nodeIds = new Set<string>();
  const subgraphIds = new Set<string>();
  /** The nodes that each open subgraph mentions. A node belongs to the first of them that closes. */
  const openSubgraphs: string[][] = [];
  const groupedIds = new Set<string>();
  const formatDeclarations = (ids: Set<string>) =>
    [...ids].map((id) => `${encodeId(id)}${shapes.get(id) ?? `[${id}]`}`);

  const lines = statements.flatMap((statement) => {
    const { text } = statement;
    if (text === 'end') {
      const memberIds = new Set(openSubgraphs.pop()).difference(groupedIds);
      for (const id of memberIds) groupedIds.add(id);
      return [memberIds, text];
    }
    if (/^(direction|classDef|linkStyle)\s/.test(text)) return text;
    if (/^click\s/.test(text)) return [];
    if (/^(style|class)\s/.test(text)) return text.replace(/(?<=^\w+\s+)\S+/, encodeId);
    const [, id, label, title] = SUBGRAPH.exec(text) ?? [];
    const subgraphId = id ?? title;
    if (subgraphId !== undefined) {
      subgraphIds.add(subgraphId);
      openSubgraphs.push([]);
      return `subgraph ${encodeId(subgraphId).replaceAll(',', '_')} [${encodeLabel(label ?? subgraphId)}]`;
    }
    // The nodes between two edge operators, and the operator before them.
    const groups = [{ operator: '', ids: [] as string[] }];
    const classLines: string[] = [];
    for (const token of parseChain(statement, shapes)) {
      if (token === '&') continue;
      if (typeof token === 'string') groups.push({ operator: token, ids: [] });
      else {
        nodeIds.add(token.id);
        openSubgraphs.at(-1)?.push(token.id);
        groups.at(-1)?.ids.push(encodeId(token.id));
        if (token.className) classLines.push(`${encodeId(token.id)}${token.className}`);
      }
    }
    const edgeLines = groups.flatMap(({ operator, ids }, index) =>
      (groups[index - 1]?.ids ?? []).flatMap((from) => ids.map((to) => `${from} ${operator} ${to}`)),
    );
    return [...classLines, ...edgeLines];
  });
  if (openSubgraphs.length > 0)
    throw new DiagramSyntaxError('a subgraph has no "end"', header?.lineIndex ?? 0);
  // beautiful-mermaid takes a node's shape from its first occurrence, and its subgraph from an occurrence with a shape.
  // A subgraph's id is declared only at the top level, where the library draws no node for it.
  return [`flowchart ${header?.text.split(/\s+/)[1] ?? 'TD'}`, nodeIds, ...lines]
    .flatMap((line) =>
      typeof line === 'string'
        ? line
        : formatDeclarations(line === nodeIds ? line : line.difference(subgraphIds)),
    )
    .join('\n');
}
