import type { Trace, TurnRecord } from './trace.ts';

export interface RunRecord {
  prompt: string;
  /** The run's events are those from `startIndex` up to, but not including, `endIndex`. */
  startIndex: number;
  endIndex: number;
  turns: TurnRecord[];
}

/** A run lasts from `agent_start` to `agent_end`, or to the end of the trace. */
export function splitIntoRuns({ events, turns }: Trace): RunRecord[] {
  const runs: RunRecord[] = [];
  events.forEach((event, index) => {
    if (event.type === 'agent_start')
      runs.push({ prompt: '', startIndex: index, endIndex: events.length, turns: [] });
    const run = runs.at(-1);
    if (!run) return;
    if (event.type === 'user_message') run.prompt ||= event.message.text;
    const turn = event.type === 'turn_start' && turns[event.turn - 1];
    if (turn) run.turns.push(turn);
    if (event.type === 'agent_end') run.endIndex = index + 1;
  });
  return runs;
}
