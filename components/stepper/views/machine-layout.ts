import type { LoopStateName } from '#machines/types/events.ts';

type Point = readonly [x: number, y: number];

export const CHART_SIZE = { width: 312, height: 166 };
export const STATE_SIZE = { width: 88, height: 18 };
/** The outline of the compound state `batch`. */
export const BATCH_BOUNDS = { x: 0.5, y: 90, width: 311, height: 75 };

const [LEFT, CENTER, RIGHT] = [48, 156, 264];

export const STATE_CENTERS: Record<string, Point> = {
  idle: [LEFT, 10],
  starting: [CENTER, 10],
  delivering: [RIGHT, 10],
  ending: [LEFT, 39],
  openingTurn: [CENTER, 39],
  drafting: [RIGHT, 39],
  betweenTurns: [LEFT, 73],
  compacting: [CENTER, 66],
  responded: [RIGHT, 73],
  'batch.reporting': [LEFT, 115],
  'batch.choosing': [CENTER, 115],
  'batch.announcing': [RIGHT, 115],
  'batch.running': [LEFT, 151],
  'batch.callEnded': [CENTER, 151],
  'batch.atGate': [RIGHT, 151],
} satisfies Record<LoopStateName, Point>;

const ARROWHEAD_LENGTH = 5;
/** The distance of each of two opposite transitions from the line between their states' centres. */
const OPPOSITE_OFFSET = 4;

const formatPoint = (point: Point) => point.map((coordinate) => coordinate.toFixed(1)).join(' ');

function createArrowhead([x, y]: Point, angle: number): string {
  const getBarb = (spread: number) =>
    formatPoint([
      x - ARROWHEAD_LENGTH * Math.cos(angle + spread),
      y - ARROWHEAD_LENGTH * Math.sin(angle + spread),
    ]);
  return `M${getBarb(-0.5)}L${formatPoint([x, y])}L${getBarb(0.5)}`;
}

/** Returns the SVG path of an arrow between the facing sides or corners of two states. */
export function createTransitionPath(sourceName: string, targetName: string, hasOpposite: boolean): string {
  const [source, target] = [STATE_CENTERS[sourceName], STATE_CENTERS[targetName]];
  if (!source || !target) throw new Error(`STATE_CENTERS lacks "${sourceName}" or "${targetName}".`);
  const [halfWidth, halfHeight] = [STATE_SIZE.width / 2, STATE_SIZE.height / 2];
  const [deltaX, deltaY] = [target[0] - source[0], target[1] - source[1]];

  if (sourceName === targetName) {
    const end: Point = [source[0] + 22, source[1] + halfHeight];
    return `M${formatPoint([end[0] + 14, end[1]])}c0 11-14 11-14 0${createArrowhead(end, -1.8)}`;
  }
  // A transition that skips the centre column curves under it.
  if (Math.abs(deltaX) > CENTER - LEFT) {
    const direction = Math.sign(deltaX);
    const start: Point = [source[0] + direction * halfWidth, source[1] + 5];
    const end: Point = [target[0] - direction * halfWidth, target[1] + 5];
    const control: Point = [CENTER, end[1] + 9];
    const angle = Math.atan2(end[1] - control[1], end[0] - control[0]);
    return `M${formatPoint(start)}Q${formatPoint(control)} ${formatPoint(end)}${createArrowhead(end, angle)}`;
  }

  const directionX = Math.sign(deltaX);
  const directionY = Math.abs(deltaY) > STATE_SIZE.height ? Math.sign(deltaY) : 0;
  const offset = hasOpposite ? OPPOSITE_OFFSET : 0;
  const getAnchor = ([x, y]: Point, side: number): Point => [
    x + side * directionX * (directionY ? halfWidth - 4 : halfWidth) + offset * directionY,
    y + side * directionY * halfHeight + offset * directionX,
  ];
  const [start, end] = [getAnchor(source, 1), getAnchor(target, -1)];
  const angle = Math.atan2(end[1] - start[1], end[0] - start[0]);
  return `M${formatPoint(start)}L${formatPoint(end)}${createArrowhead(end, angle)}`;
}
