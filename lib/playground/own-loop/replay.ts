import type { DriverMessage } from '#machines/levels/grader.ts';
import type { Language } from '#machines/types/run-script.ts';

/** All that the worker receives of a live run: the learner's code, and the replies to its host calls so far. */
export interface LoopReplay {
  language: Language;
  code: string;
  replies: { callName: string; value: unknown }[];
}

/** The loop's first host call that has no reply, or the reason why it made none. */
export type LoopSuspension =
  { message: DriverMessage } | { failure: 'diverged' | 'endless' | 'exception'; error?: string };

/** Identifies a host call across replays. It omits request bodies and durations, which may hold a time or jitter. */
export const getCallName = (message: DriverMessage) =>
  message.type === 'tool' || message.type === 'confirm'
    ? JSON.stringify([message.type, message.name, message.args])
    : message.type;
