import type { ScheduledUserAction } from '../simulation/environment.ts';
import { getEventName, type UserAction } from '../types/events.ts';
import { Playback } from './playback.ts';
import { getActionTrigger, advancesPlayback } from './steps.ts';

/** Returns the step index of each user action. An action whose anchor event never occurs has none. */
export function getUserActionStepIndexes(playback: Playback): (number | undefined)[] {
  const indexes = new Map(playback.userActions.map(({ triggerEvent }) => [triggerEvent, -1]));
  if (indexes.size > 0) {
    playback.trace.events.forEach((event, index) => {
      if (indexes.get(getEventName(event)) === -1) indexes.set(getEventName(event), index);
    });
  }
  return playback.userActions.map(({ triggerEvent }) => {
    const index = indexes.get(triggerEvent) ?? -1;
    return index === -1 ? undefined : playback.getEventStepIndex(index);
  });
}

/** Returns the playback with `action` added at `stepIndex`, and without the user actions of later steps. */
export function applyUserAction(
  playback: Playback,
  stepIndex: number,
  action: UserAction,
  text?: string,
): Playback {
  const actionStepIndexes = getUserActionStepIndexes(playback);
  const keptActions = playback.userActions.filter((userAction, index) => {
    const actionStepIndex = actionStepIndexes[index] ?? Infinity;
    return (
      actionStepIndex < stepIndex || (actionStepIndex === stepIndex && !advancesPlayback(userAction.action))
    );
  });
  const userAction: ScheduledUserAction = {
    ...getActionTrigger(playback.getStep(stepIndex), action),
    action,
    text,
  };
  return new Playback(playback.source, playback.options, [...keptActions, userAction]);
}

/**
 * Maps a step index to another playback of the same run: to the same call if it exists, or else to the nearest step.
 */
export function findEquivalentStepIndex(
  from: Playback,
  stepIndex: number,
  to: Playback,
  callId?: string,
): number {
  const { kind, turn, calls } = from.getStep(stepIndex);
  if (stepIndex === 0) return 0;
  const expectedCallId = callId ?? calls.at(-1)?.call.id;
  const exactIndex = to.steps.findIndex(
    (step) =>
      step.turn === turn &&
      step.kind === kind &&
      (!expectedCallId || step.calls.some((record) => record.call.id === expectedCallId)),
  );
  if (exactIndex !== -1) return exactIndex;
  const nearestIndex = to.steps.findIndex((step, index) => index > 0 && step.turn >= turn);
  return nearestIndex === -1 || (kind === 'end' && to.isComplete) ? to.lastStepIndex : nearestIndex;
}
