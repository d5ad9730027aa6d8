import { isObject } from '../../json.ts';
import type { Json } from '../entry.ts';
import type { LogAdapter, LogParser } from './adapter.ts';
import { DistinctEntryList } from './pi-duplicates.ts';
import { parseLogEntry } from './pi-entry.ts';
import { isLiveEvent, LiveEventParser } from './pi-live-events.ts';

const LATEST_VERSION = 3;

/** Parses a saved session, or the output of `pi --mode json`. */
class PiParser implements LogParser {
  readonly #list = new DistinctEntryList();
  #version?: number;
  #agentName?: string;
  #liveEventParser?: LiveEventParser;
  #index = 0;

  parseRecord(record: Json, line: number) {
    if (record.type === 'session') {
      this.#version ??= typeof record.version === 'number' ? record.version : 1;
      // The project that a learner downloads adds this field.
      if (typeof record.agent === 'string') this.#agentName = /^[\w -]{1,40}$/.exec(record.agent)?.[0];
      this.#index = 0;
      this.#list.markHeader();
      return true;
    }
    this.#index++;
    if (typeof record.type !== 'string') return false;
    if (isLiveEvent(record)) this.#liveEventParser ??= new LiveEventParser();
    const entry = this.#liveEventParser
      ? this.#liveEventParser.parseEvent(record, line)
      : parseLogEntry(record, line);
    // Version 1 has no ids, and its compactions refer to entries by index.
    if (entry) this.#list.addEntry(entry, `#${this.#index}`);
    return true;
  }

  finish() {
    return {
      entries: this.#list.entries,
      agentName: this.#agentName,
      isNewer: (this.#version ?? 1) > LATEST_VERSION,
    };
  }
}

export const piAdapter: LogAdapter = {
  agentName: 'Pi',
  location: '~/.pi/agent/sessions/',
  recognizesRecord: ({ type, message }) => type === 'session' || (type === 'message' && isObject(message)),
  createParser: () => new PiParser(),
};
