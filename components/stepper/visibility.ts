import type { Playback } from '#machines/playback/playback.ts';
import type { PlayerPosition } from './use-player.ts';

/** A run of up to this many steps is fully prerendered, for print, search and the inline script. */
const MAX_PRERENDERED_STEPS = 120;

export const isFullyPrerendered = (playback: Playback) => playback.steps.length <= MAX_PRERENDERED_STEPS;

/** Returns the first and last step to render. A long run renders `previousStepCount` steps before the current one. */
export const getRenderedStepRange = (
  { playback, stepIndex, maxStepIndex, isBetweenSteps }: PlayerPosition,
  previousStepCount: number,
): [number, number] =>
  isFullyPrerendered(playback)
    ? [0, Math.min(maxStepIndex ?? Infinity, playback.lastStepIndex)]
    : [Math.max(0, stepIndex - previousStepCount), stepIndex + Number(isBetweenSteps)];

/*
 * `getStepVisibility` and `scrollToCurrentStep` are serialized into the inline script, so they must not reference
 * anything outside themselves.
 */

/** An element is `now` at step `from`. If it has `to`, it is `now` until that step and `gone` from then on. */
export function getStepVisibility(stepIndex: number, from: number, to?: number) {
  if (stepIndex < from) return 'future';
  if (to === undefined) return stepIndex === from ? 'now' : 'past';
  return stepIndex < to ? 'now' : 'gone';
}

/** Scrolls `panel`, but not the page, to show the current step's elements. */
export function scrollToCurrentStep(panel: Element | null) {
  const current = Array.from(panel?.querySelectorAll('[data-when=now]') ?? []).filter(
    (element) => element.getClientRects().length,
  );
  // An entry that is in progress has priority over completed entries of the same step.
  const [first, last] = [
    current.find((element) => element.hasAttribute('data-to')) ?? current[0],
    current.at(-1),
  ];
  if (!panel || !first || !last) return;
  const panelRect = panel.getBoundingClientRect();
  const topOffset = first.getBoundingClientRect().top - panelRect.top - (first.closest('table') ? 44 : 8);
  const bottomOverflow = last.getBoundingClientRect().bottom - panelRect.bottom + 8;
  // The first changed line of a diff, and the one after it, have priority over the top of its entry.
  const changedLine = current
    .map((element) => element.querySelector('ins,del'))
    .find(Boolean)
    ?.getBoundingClientRect();
  const changeOverflow = changedLine?.height
    ? changedLine.bottom + 2 * changedLine.height - panelRect.bottom
    : -Infinity;
  panel.scrollTop += Math.max(Math.min(topOffset, Math.max(0, bottomOverflow)), changeOverflow);
}

/**
 * Clamps `stepIndex` to the range in which an element's visibility changes. As the prop of a memoized element, the
 * result does not change at a step that leaves the element as it is.
 */
export const clampStepIndex = (stepIndex: number, from: number, to = from + 1) =>
  Math.max(from - 1, Math.min(stepIndex, to));

/** Returns the attributes from which CSS and the inline script determine an element's visibility. */
export const getVisibilityAttributes = (stepIndex: number, from: number, to?: number) => ({
  'data-from': from,
  'data-to': to,
  'data-when': getStepVisibility(stepIndex, from, to),
  suppressHydrationWarning: true,
});
