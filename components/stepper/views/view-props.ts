import type { RefObject } from 'react';
import type { HighlightIndex } from '#lib/code-lines.ts';
import type { CallRecord } from '#machines/trace/trace.ts';
import type { PlayerActor, PlayerPosition } from '../use-player.ts';

export interface ViewProps extends PlayerPosition {
  player: PlayerActor;
  highlightIndex: HighlightIndex;
  /** The calls that match the caller's filter, if it has one. */
  calls?: CallRecord[];
  /** The scroll container in which the view is rendered. */
  panel: RefObject<HTMLElement | null>;
}
