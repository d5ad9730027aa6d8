import type { ProviderScript, ProviderTurn } from '../provider/scripted-provider.ts';
import type { Files } from '../types/events.ts';
import type { Language, ScriptedCall, ScriptedError } from '../types/run-script.ts';

/** A call with `rawArguments` must not be executed. */
export interface ScenarioCall extends Omit<ScriptedCall, 'durationMs'> {
  /** How the user answers the gate. With `never`, the loop must not ask. With `abort`, they approve but also abort. */
  confirm?: 'approve' | 'deny' | 'never' | 'abort';
  /** The user aborts while this call runs. */
  aborts?: boolean;
}

export interface ScenarioError extends ScriptedError {
  /** The user aborts during the wait after this error. */
  aborts?: boolean;
}

/** A turn of the provider's script, with what the user does. */
export interface ScenarioTurn extends ProviderTurn {
  calls: ScenarioCall[];
  errors?: ScenarioError[];
  /** Starts another run on the same transcript. */
  prompt?: string;
}

/** Returns the user message that must precede `turn`. */
export function getUserMessage(turn?: ScenarioTurn) {
  const via = (['steer', 'followUp', 'prompt'] as const).find((key) => turn?.[key]);
  return via && { via, text: turn?.[via] ?? '' };
}

/** Each paragraph of a scenario's steering message or follow-up is queued as a message of its own. */
export const splitQueuedMessages = (text?: string) => text?.split('\n\n') ?? [];

/** One behaviour of the provider against which a learner's loop is graded. */
export interface Scenario extends ProviderScript<ScenarioTurn> {
  name: string;
  prompt: string;
  files: Files;
  maxTurns: number;
  /** In tokens. If it is set, the loop may omit older messages. */
  contextWindow?: number;
  /** The window that the session reports, if it is not `contextWindow`. */
  statedWindow?: number;
  /** The provider rejects a transcript with malformed `arguments`, as local servers do. */
  parsesArguments?: boolean;
  /** The most responses that the loop may request before it stops with the reason `repeat`. */
  repeatLimit?: number;
  /** Whether it was added after its level's publication. */
  isAdded?: boolean;
}

/** One of the tests of a part. See `PARTS`. */
export interface PartScenario {
  name: string;
  part: string;
  test: string;
  isAdded?: boolean;
}

export type LevelScenario = Scenario | PartScenario;

export interface Level {
  name: string;
  title: string;
  /** The part of the agent that the learner writes, if it is not the loop. */
  part?: string;
  fileNames: Record<Language, string>;
  hints: string[];
  /** The names of the preceding levels, nearest first. */
  previousNames: string[];
  /** The scenarios of this level, and then those of the preceding ones. */
  scenarios: LevelScenario[];
  ownScenarioCount: number;
  /**
   * How many of `scenarios` were added after their level's publication. A pass stores this number (0 if it has none), so
   * the difference is the number of scenarios added since.
   */
  addedScenarioCount: number;
  languages: [Language, ...Language[]];
  /** It is empty if it would be an unpublished solution. */
  starter: CodeByLanguage;
  /** It is empty if it is unpublished. */
  solution: CodeByLanguage;
}

export type CodeByLanguage = Partial<Record<Language, string>>;

/** The first message of every session. */
export const SYSTEM_PROMPT = 'You are a coding agent. Use the tools to work in the current directory.';

export const LOOP_FILE_NAMES: Record<Language, string> = { python: 'loop.py', javascript: 'loop.ts' };

const WORDS =
  'amber birch cedar delta ember fjord grove heron inlet juniper kestrel lagoon maple nettle osprey'.split(
    ' ',
  );

/** Replaces `{a}` to `{e}` with distinct names that depend on `seed`, and expands `{filler N}` to N characters. */
export function instantiateScenario(scenario: Scenario, seed: number): Scenario {
  const createName = (index: number) =>
    `${WORDS[(seed + 4 * index) % WORDS.length]}${(seed * (index + 7)) % 997}`;
  function createFiller(length: number, offset: number) {
    const lines = Array.from(
      { length: Math.ceil(length / 10) },
      (_, index) => `line ${index + 1} ${createName(offset + index)}\n`,
    );
    return JSON.stringify(lines.join('').slice(0, length)).slice(1, -1);
  }
  const json = JSON.stringify(scenario)
    .replace(/\{([a-e])\}/g, (_, letter: string) => createName('abcde'.indexOf(letter)))
    .replace(/\{filler (\d{1,6})\}/g, (_, length: string, offset: number) =>
      createFiller(Number(length), offset),
    );
  return JSON.parse(json);
}
