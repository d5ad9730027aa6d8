import type { SnapshotFrom } from 'xstate';
import type { LoopStateName } from '../types/events.ts';
import type { loopMachine } from './machine.ts';

/** Returns the dotted path of the active state. It compiles only if `LoopStateName` lists every state of the machine. */
export function getLoopStateName({ value }: SnapshotFrom<typeof loopMachine>): LoopStateName {
  return typeof value === 'string' ? value : `batch.${value.batch}`;
}
