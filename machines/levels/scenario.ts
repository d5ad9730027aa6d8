import type { Files, ToolArguments } from '../types/events.ts';
import type { Language, Recording } from '../types/run-script.ts';

export interface ScenarioCall {
  tool: string;
  args: ToolArguments;
  /** Sent in place of the JSON of `args`. A call that has it must not be executed. */
  rawArguments?: string;
  recording?: Recording;
  /** How the user answers the gate. With `never`, the loop must not ask. */
  confirm?: 'approve' | 'deny' | 'never';
  /** The user aborts while this call runs. */
  aborts?: boolean;
}

export interface ProviderError {
  status: number;
  retryAfterSeconds?: number;
  /** The provider answers every later request with this error too. */
  isPersistent?: boolean;
}

export interface ScenarioTurn {
  text?: string;
  calls: ScenarioCall[];
  /** The provider fails with each of these before it gives this response. */
  errors: ProviderError[];
  isCutOff?: boolean;
  /** A user message that must precede this response. A `prompt` starts another run on the same transcript. */
  userMessage?: { via: 'steer' | 'followUp' | 'prompt'; text: string };
}

export type StopReason = 'done' | 'step_limit' | 'repeat' | 'aborted';

/** One behaviour of the provider against which a learner's loop is graded. */
export interface Scenario {
  name: string;
  prompt: string;
  files: Files;
  turns: ScenarioTurn[];
  /** Played after `turns`, indefinitely. */
  repeat?: ScenarioTurn[];
  maxTurns: number;
  /** In tokens. If it is set, the loop may omit older messages. */
  contextWindow?: number;
  /** The most responses that the loop may request before it stops with the reason `repeat`. */
  repeatLimit?: number;
  /** Whether it was added after its level's publication. */
  isAdded?: boolean;
}

export interface Level {
  name: string;
  title: string;
  hints: string[];
  /** The names of the preceding levels, nearest first. */
  previousNames: string[];
  /** The scenarios of this level, and then those of the preceding ones. */
  scenarios: Scenario[];
  ownScenarioCount: number;
  /**
   * How many of `scenarios` were added after their level's publication. A pass stores this number (0 if it has none), so
   * the difference is the number of scenarios added since.
   */
  addedScenarioCount: number;
  starter: Record<Language, string>;
  solution: Record<Language, string>;
}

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
