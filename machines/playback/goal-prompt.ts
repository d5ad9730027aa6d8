import type { Goal } from '../types/run-script.ts';
import type { Playback } from './playback.ts';
import { isGoalMet } from './run-summary.ts';
import { applyUserAction } from './user-actions.ts';

/** Returns the text of the first offer that meets `goal` when it is sent as a new prompt at the end of `playback`. */
export const findGoalPrompt = (goal: Goal, playback: Playback) =>
  playback.source.run.offers.find(({ text }) => {
    let branch = applyUserAction(playback, playback.lastStepIndex, 'prompt', text);
    while (branch.isComplete && !branch.hasEnded)
      branch = applyUserAction(branch, branch.lastStepIndex, 'approve');
    return branch.hasEnded && isGoalMet(goal, branch.trace);
  })?.text;
