import { asArray, asObject, extractText, type LogEntry, type Json } from '../entry.ts';
import { parseLogEntry } from './pi-entry.ts';

/** The events of `pi --mode json` that add nothing to the completed messages. */
const REDUNDANT_EVENT_PATTERN =
  /^(agent_(start|end|settled)|turn_(start|end)|message_(start|update)|tool_execution_\w+|(auto_)?compaction_start|queue_update)$/;

export const isLiveEvent = ({ type }: Json) =>
  REDUNDANT_EVENT_PATTERN.test(extractText(type)) || type === 'message_end' || type === 'entry_appended';

/** Converts the events of `pi --mode json` to the entries of a saved log. */
export class LiveEventParser {
  /** The queue of each waiting message, by text. The event stream records this, but a saved log does not. */
  #queueByText = new Map<string, 'steer' | 'followUp'>();

  parseEvent(event: Json, line: number): LogEntry | undefined {
    if (event.type === 'queue_update') {
      for (const text of asArray(event.followUp)) this.#queueByText.set(extractText(text), 'followUp');
      for (const text of asArray(event.steering)) this.#queueByText.set(extractText(text), 'steer');
    }
    if (REDUNDANT_EVENT_PATTERN.test(extractText(event.type))) return undefined;
    if (event.type === 'compaction_end' && event.result)
      return parseLogEntry({ ...asObject(event.result), type: 'compaction' }, line);
    // The stream omits the ids of messages, so `parentId` cannot be resolved.
    if (event.type === 'entry_appended')
      return parseLogEntry({ type: event.type, ...asObject(event.entry), parentId: undefined }, line);
    if (event.type !== 'message_end')
      return parseLogEntry({ ...event, id: undefined, parentId: undefined }, line);
    const entry = parseLogEntry({ type: 'message', message: event.message }, line);
    const { durationMs } = asObject(event.message);
    entry.writtenAtMs =
      entry.createdAtMs &&
      entry.createdAtMs + (entry.kind === 'assistant' && typeof durationMs === 'number' ? durationMs : 0);
    if (entry.kind === 'user') {
      entry.queue = this.#queueByText.get(entry.text) ?? 'prompt';
      this.#queueByText.delete(entry.text);
    }
    return entry;
  }
}
