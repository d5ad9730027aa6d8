import type { AgentDefinition } from '../simulation/environment.ts';
import type { Files, TraceEvent } from '../types/events.ts';
import type { Exchange, SimulationOptions } from '../types/run-script.ts';
import { Playback } from './playback.ts';

/** A run that has already happened, or has happened so far. */
export interface EventSource {
  title: string;
  agent: AgentDefinition;
  getEvents: () => Iterable<TraceEvent>;
  /** A live run has steps for its model calls and running tools, and its tools and file changes are known. */
  isLive?: boolean;
  options?: SimulationOptions;
  /** The workspace before the first event. */
  files?: Files;
  exchanges?: Exchange[];
}

/** Returns a playback that segments the given events lazily, and simulates nothing. */
export function createEventPlayback(source: EventSource): Playback {
  const { title, agent, getEvents, isLive, options = { mode: 'parallel' }, files, exchanges } = source;
  const origin = isLive ? 'live' : 'captured';
  return new Playback(
    {
      run: { name: origin, title, origin, files, prompt: '', turns: [], offers: [], goals: [] },
      agent,
      exchanges,
      isInteractive: isLive,
      getLoggedEvents: getEvents,
    },
    options,
  );
}
