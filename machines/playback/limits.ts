import { questionAnsweringAgent } from '../simulation/question-answering-agent.ts';
import type { SimulationOptions, RunScript } from '../types/run-script.ts';
import { Playback } from './playback.ts';

/** Simulates a run of a custom agent with the given guards. */
export const createLimitedPlayback = (run: RunScript, guards: Partial<SimulationOptions> = {}) =>
  new Playback({ run, agent: questionAnsweringAgent }, { mode: 'parallel', ...guards });

export const getStopReason = ({ trace }: Playback) =>
  trace.events.findLast((event) => event.type === 'agent_end')?.stoppedBy;

/** A task is solved when the model reaches its own closing answer. */
export const isSolved = (playback: Playback) => playback.hasEnded && getStopReason(playback) === undefined;

/** Returns the estimated input tokens of each model call. */
export const listInputTokenCounts = ({ trace, tokenCounter }: Playback) =>
  trace.turns.map((turn) => tokenCounter.getInputTokens(turn));
