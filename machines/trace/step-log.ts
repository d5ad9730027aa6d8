import type { TraceEvent } from '../types/events.ts';
import type { Trace } from './trace.ts';

/** Returns the log entry for `event`, if it has one. `turn` is the turn in which it occurred. */
function createLogEntry(trace: Trace, event: TraceEvent, turn: number) {
  const response = trace.turns[turn - 1]?.response;
  if (event.type === 'tool_end') {
    const { tool, args } = trace.getCall(event.id).call;
    return { thought: response?.text, action: tool, arguments: args, observation: event.result.text };
  }
  if (event.type === 'user_message' && event.message.via === 'rule') return { warning: event.message.text };
  if (event.type === 'agent_end') return { stopReason: event.stoppedBy ?? response?.stopReason };
}

/** Returns one JSON line for each ended call, repeat warning and run end within the first `eventCount` events. */
export function formatStepLog(trace: Trace, eventCount = trace.events.length): string {
  let turn = 0;
  let log = '';
  for (const event of trace.events.slice(0, eventCount)) {
    if (event.type === 'turn_start') turn = event.turn;
    const entry = createLogEntry(trace, event, turn);
    if (entry) log += `${JSON.stringify({ step: turn, ...entry })}\n`;
  }
  return log;
}

/** Returns the last three distinct successful tool results. */
export const getPartialResult = (trace: Trace) =>
  [...new Set(trace.calls.flatMap(({ result }) => (result && !result.isError ? result.text : [])))].slice(-3);
