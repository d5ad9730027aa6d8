import type { Offer } from '../types/run-script.ts';
import type { CallRecord } from '../trace/trace.ts';
import { findFirstEventIndex } from './run-summary.ts';
import type { Playback } from './playback.ts';

/** Whether a call can change what a later call does. A command can, even if its recording has no `changes`. */
export const hasSideEffects = ({ tool }: { tool: string }) => ['bash', 'edit', 'write'].includes(tool);

/** Identifies the state before each turn of a playback. A message has the same effect in states with equal keys. */
export class TurnStateIndex {
  #ids = new Map<unknown, number>();

  /** One key for the state before each turn, and one more for the state after the last turn. */
  listKeys({ trace, model, source }: Playback): string[] {
    const replies = [...model.replies.values()];
    const replyArgs = new Set(
      replies.flatMap(({ turns }) => turns.flatMap(({ calls }) => calls.map(({ args }) => args))),
    );
    const happenings = source.run.goals
      .flatMap(({ required, prerequisite, forbidden = [] }) =>
        [required ?? [], prerequisite ?? [], forbidden].flat(),
      )
      .map((happening, index) => ({ index, time: findFirstEventIndex(trace, happening) }))
      .toSorted((a, b) => a.time - b.time);
    const replyIds = replies.map((reply) => this.#getId(reply));
    const contentIds = new Map<string, string>();
    const callCounts = { script: 0, reply: 0 };
    let lastEventIndex = -1;
    const getEndIndex = ({ ended }: CallRecord) => ended?.index ?? -1;
    const createKey = () => {
      const happened = happenings.filter(({ time }) => time <= lastEventIndex).map(({ index }) => index);
      const files = [...contentIds.values()].sort();
      return this.#getId(JSON.stringify([replyIds, callCounts, happened, files.join()])).toString();
    };
    const keys = [createKey()];
    for (const { calls } of trace.turns) {
      const effects = calls.filter(({ call }) => hasSideEffects(call));
      for (const record of effects.toSorted((a, b) => getEndIndex(a) - getEndIndex(b))) {
        callCounts[replyArgs.has(record.call.args) ? 'reply' : 'script']++;
        lastEventIndex = getEndIndex(record);
        for (const { path, after } of record.result?.changes ?? [])
          contentIds.set(path, `${this.#getId(path)}:${this.#getId(after)}`);
      }
      keys.push(effects.length > 0 ? createKey() : (keys.at(-1) ?? ''));
    }
    return keys;
  }

  #getId(value: unknown): number {
    const id = this.#ids.get(value) ?? this.#ids.size;
    this.#ids.set(value, id);
    return id;
  }
}

/** The indexes of the replies to `offer` whose `by` turn has begun before turn `turnNumber`. */
export const listExpiredReplies = ({ model }: Playback, offer: Offer, turnNumber: number): number[] =>
  offer.replies.flatMap(({ beforeTurnId }, index) =>
    beforeTurnId !== undefined && (model.turnNumbersById.get(beforeTurnId) ?? Infinity) < turnNumber
      ? index
      : [],
  );
