// Separate from the machine, so that importing it adds no simulation code to a bundle.
import type { ScheduledUserAction } from '../simulation/environment.ts';
import type { SimulationOptions } from '../types/run-script.ts';

export interface Attempt {
  options: SimulationOptions;
  userActions: readonly ScheduledUserAction[];
}

/** What a learner decides in an attempt: the gate and the user actions. */
export const serializeAttempt = ({ options, userActions }: Attempt) =>
  JSON.stringify([
    options.gate,
    options.gatePattern,
    userActions.map(({ action, triggerEvent, delayMs, text }) => [action, triggerEvent, delayMs, text]),
  ]);

export const hasDecisions = ({ options, userActions }: Attempt) =>
  userActions.length > 0 || options.gate !== undefined;
