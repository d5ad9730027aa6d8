import { isGoalMet } from '#machines/playback/run-summary.ts';
import { hasDecisions } from '#machines/player/attempt.ts';
import { hasFinished, type PlayerContext } from '#machines/player/machine.ts';
import { serializePlayerState } from '#machines/player/url-codec.ts';
import { getGoalId, type Goal } from '#machines/types/run-script.ts';
import type { PlayerBinding } from './player-position.ts';
import { EMBED_SCOPE, getRecordKey } from './records.ts';

export const getGoalKey = (lessonSlug: string, stepperId: string, goal: Goal) =>
  getRecordKey('goal', lessonSlug, `${stepperId}/${getGoalId(goal)}`);

/** Returns the link that identifies the current attempt, if it has decisions and has been played to its end. */
export function getFinishedAttemptLink(id: string, context: PlayerContext): string | undefined {
  const { options, userActions } = context.playback;
  if (!hasFinished(context) || !hasDecisions(context.playback)) return undefined;
  return serializePlayerState(id, { stepIndex: 0, view: 'transcript', options, userActions });
}

/** Saves each attempt that the learner finishes, and the goals that it meets. Returns a function that stops. */
export function trackAttempts({ player, store, lessonSlug, id }: PlayerBinding) {
  const key = getRecordKey('attempts', lessonSlug ?? EMBED_SCOPE, id);
  const { resetCount } = store;
  /** The attempt that the latest keystroke in the gate's pattern added. The next keystroke replaces it. */
  let provisionalLink: string | undefined;

  function saveAttempt(context: PlayerContext) {
    const link = getFinishedAttemptLink(id, context);
    const replacedLink = context.isEditingPattern ? provisionalLink : undefined;
    provisionalLink = undefined;
    if (!link && !replacedLink) return;
    const savedLinks = store.getLatest(key)?.value ?? [];
    const links = savedLinks.filter((savedLink) => savedLink !== replacedLink);
    if (link && !links.includes(link)) {
      links.push(link);
      if (context.isEditingPattern) provisionalLink = link;
    }
    if (links.join() !== savedLinks.join()) store.save(key, links);
  }

  function saveGoals({ playback }: PlayerContext, slug: string) {
    for (const goal of playback.source.run.goals) {
      const goalKey = getGoalKey(slug, id, goal);
      if (!store.get(goalKey) && isGoalMet(goal, playback.trace)) store.save(goalKey, true);
    }
  }

  return player.subscribe(({ context }) => {
    if (context.isShared || store.resetCount !== resetCount) return;
    saveAttempt(context);
    if (lessonSlug && hasFinished(context)) saveGoals(context, lessonSlug);
  }).unsubscribe;
}
