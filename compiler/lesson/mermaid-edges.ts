/** Corrects beautiful-mermaid's layout of the edges of flowcharts and state diagrams, for which it has no options. */
import { parseMermaid, type MermaidGraph } from 'beautiful-mermaid';

/**
 * Private-use characters that prefix an edge's label, and so identify the edge in the SVG. A label also stops the library
 * from merging the edge with others.
 */
const REVERSED_MARKER = '\uf8f7';
const NESTED_MARKER = '\uf8f8';
const MARKERS = /[\uf8f7\uf8f8]/g;

const FLOWCHART_EDGE = /^([\w-]+) (<?(?:-->|---|-\.->|-\.-|==>|===))(?:\|(.*)\|)? ([\w-]+)$/;
const STATE_EDGE = /^(\[\*\]|[\w\p{L}-]+)\s*(-->)\s*(\[\*\]|[\w\p{L}-]+)(?:\s*:\s*(.+))?$/u;

type Edge = MermaidGraph['edges'][number];

/** The nesting of a graph's nodes and subgraphs. */
class Hierarchy {
  readonly #paths = new Map<string, string[]>();
  /** The subgraph that lists each id as a node. */
  readonly #ownerIds = new Map<string, string>();

  constructor({ subgraphs }: MermaidGraph) {
    this.#addSubgraphs(subgraphs, []);
  }

  #addSubgraphs(subgraphs: MermaidGraph['subgraphs'], parentPath: string[]) {
    for (const { id, nodeIds, children } of subgraphs) {
      const path = [...parentPath, id];
      this.#paths.set(id, path);
      for (const nodeId of nodeIds) {
        this.#paths.getOrInsert(nodeId, [...path, nodeId]);
        this.#ownerIds.set(nodeId, id);
      }
      this.#addSubgraphs(children, path);
    }
  }

  /** The ids of the subgraphs around `id`, outermost first, and then `id`. */
  getPath = (id: string) => this.#paths.get(id) ?? [id];

  /** The innermost subgraph around both ends of an edge, and its child on the path to each end. */
  locateEdge({ source, target }: Pick<Edge, 'source' | 'target'>) {
    const [sourcePath, targetPath] = [this.getPath(source), this.getPath(target)];
    let depth = 0;
    while (depth < sourcePath.length && sourcePath[depth] === targetPath[depth]) depth++;
    if (source === target) depth--;
    return { containerId: sourcePath[depth - 1], fromId: sourcePath[depth], toId: targetPath[depth] };
  }

  /** Whether the library treats an edge as internal to one subgraph. It assigns every other edge to the root. */
  isInternal = ({ source, target }: Edge) =>
    this.#ownerIds.has(source) && this.#ownerIds.get(source) === this.#ownerIds.get(target);
}

/** The edges that close a cycle in a depth-first search in declaration order. A subgraph counts as one node. */
function findBackEdges({ nodes, edges }: MermaidGraph, hierarchy: Hierarchy): Set<Edge> {
  const outgoingEdges = Map.groupBy(edges, (edge) => hierarchy.locateEdge(edge).fromId);
  const states = new Map<string, 'open' | 'closed'>();
  const backEdges = new Set<Edge>();
  function visitNode(id: string) {
    if (states.has(id)) return;
    states.set(id, 'open');
    for (const edge of outgoingEdges.get(id) ?? []) {
      const { toId = id } = hierarchy.locateEdge(edge);
      if (toId !== id && states.get(toId) === 'open') backEdges.add(edge);
      visitNode(toId);
    }
    states.set(id, 'closed');
  }
  for (const id of [...nodes.keys()].flatMap(hierarchy.getPath)) visitNode(id);
  return backEdges;
}

type Point = [x: number, y: number];

const parsePoints = (text: string) => text.split(' ').map((point) => point.split(',').map(Number) as Point);

/** Moves the ends of `points` onto `diamonds`, the corners of the source and the target if they have that shape. */
function clipToDiamonds(points: Point[], diamonds: (Point[] | undefined)[], direction: string) {
  const [flowAxis, crossAxis] = /LR|RL/.test(direction) ? ([0, 1] as const) : ([1, 0] as const);
  const flowSign = /RL|BT/.test(direction) ? -1 : 1;
  const getCenter = (corners: Point[], axis: 0 | 1) =>
    corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
  for (const [index, corners] of diamonds.entries()) {
    const [end, neighbor] = index === 0 ? points : points.toReversed();
    if (!corners || !end || !neighbor) continue;
    const hasValidNeighbor = points.length > 2 || !diamonds.every(Boolean);
    end[crossAxis] = hasValidNeighbor
      ? neighbor[crossAxis]
      : getCenter(
          diamonds.flatMap((all) => all ?? []),
          crossAxis,
        );
    const center = getCenter(corners, flowAxis);
    const radius = Math.max(...corners.map((corner) => corner[flowAxis])) - center;
    const distance = radius - Math.abs(end[crossAxis] - getCenter(corners, crossAxis));
    end[flowAxis] = center + (index === 0 ? flowSign : -flowSign) * distance;
  }
}

/** Reverses the polylines of reversed edges, moves nested edges to their subgraph, and removes the markers. */
function restoreEdges(svg: string, hierarchy: Hierarchy, direction: string): string {
  const origins = new Map<string | undefined, Point>(
    svg
      .matchAll(/<g class="subgraph" data-id="([^"]*)"[^>]*>\s*<rect x="([^"]*)" y="([^"]*)"/g)
      .map(([, id, x, y]) => [id, [Number(x), Number(y)]]),
  );
  const diamonds = new Map(
    svg
      .matchAll(/<g class="node" data-id="([^"]*)"[^>]*data-shape="diamond">\s*<polygon points="([^"]*)"/g)
      .map(([, id, corners = '']) => [id, parsePoints(corners)]),
  );
  const pattern = /<polyline class="edge"[^>]*>|<g class="edge-label"[^]*?<\/g>/g;
  return svg.replace(pattern, (element) => {
    const readData = (name: string) => new RegExp(` data-${name}="([^"]*)"`).exec(element)?.[1] ?? '';
    const [source, target, label] = [readData('from'), readData('to'), readData('label')];
    const restored = element.replace(MARKERS, '');
    if (restored === element) return element;
    const isNested = label.includes(NESTED_MARKER);
    const origin = isNested ? origins.get(hierarchy.locateEdge({ source, target }).containerId) : undefined;
    const [offsetX, offsetY] = origin ?? [0, 0];
    if (element.startsWith('<g'))
      return (
        label.replace(MARKERS, '') &&
        restored.replace('<g', `<g transform="translate(${offsetX} ${offsetY})"`)
      );
    return restored.replace(/(?<= points=")[^"]*/, (text) => {
      const points = parsePoints(text).map(([x, y]): Point => [x + offsetX, y + offsetY]);
      // The library has clipped the edge at its position before the offset.
      if (isNested) clipToDiamonds(points, [diamonds.get(source), diamonds.get(target)], direction);
      return (label.includes(REVERSED_MARKER) ? points.toReversed() : points).join(' ');
    });
  });
}

/** The library misroutes edges that cross subgraphs with a `direction`, unless all join nodes at most one level deep. */
function supportsSubgraphDirections({ edges, subgraphs }: MermaidGraph, hierarchy: Hierarchy): boolean {
  const externalEdges = edges.filter((edge) => !hierarchy.isInternal(edge));
  const endIds = externalEdges.flatMap(({ source, target }) => [source, target]);
  const hasSubgraphEnd = subgraphs.some(({ id }) => endIds.includes(id));
  return (
    endIds.every((id) => hierarchy.getPath(id).length <= (hasSubgraphEnd ? 1 : 2)) &&
    externalEdges.every((edge) => hierarchy.locateEdge(edge).containerId === undefined)
  );
}

/**
 * Calls `render` with a variant of `source` that has no cycle, so that the first node of a cycle is drawn first, and
 * returns the SVG with every edge in its original direction. `source` must have at most one edge on each line.
 */
export function renderGraph(source: string, render: (source: string) => string): string {
  const graph = parseMermaid(source);
  const hierarchy = new Hierarchy(graph);
  const backEdges = findBackEdges(graph, hierarchy);
  const isFlowchart = source.startsWith('flowchart');
  const canSetDirections = supportsSubgraphDirections(graph, hierarchy);
  const edges = graph.edges.values();
  let depth = 0;
  const lines = source.split('\n').flatMap((line) => {
    if (/^subgraph |^state .*\{$/.test(line)) depth++;
    if (line === 'end' || line === '}') depth--;
    if (/^direction\s/.test(line) && depth > 0 && !canSetDirections) return [];
    const match = (isFlowchart ? FLOWCHART_EDGE : STATE_EDGE).exec(line);
    const edge = match && edges.next().value;
    if (!match || !edge) return line;
    const [, first, operator, third, fourth] = match;
    const [second, text = ''] = isFlowchart ? [fourth, third] : [third, fourth];
    const isReversed = backEdges.has(edge) && ![first, second].includes('[*]');
    // The layout engine's coordinates are relative to the container, but the library takes them as absolute.
    const isNested = !hierarchy.isInternal(edge) && hierarchy.locateEdge(edge).containerId !== undefined;
    if (!isReversed && !isNested) return line;
    const [from, to] = isReversed ? [second, first] : [first, second];
    const label = `${isReversed ? REVERSED_MARKER : ''}${isNested ? NESTED_MARKER : ''}${text}`;
    return isFlowchart ? `${from} ${operator}|${label}| ${to}` : `${from} ${operator} ${to}: ${label}`;
  });
  return restoreEdges(render(lines.join('\n')), hierarchy, graph.direction);
}
