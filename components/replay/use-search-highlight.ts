import { useEffect, useRef, type RefObject } from 'react';
import { createSearchPattern } from '#machines/playback/filter.ts';

/** The name that `::highlight()` selects in replay.css. */
const HIGHLIGHT_NAME = 'log-search';
const MAX_RANGES_PER_ENTRY = 200;
const ENTRY_SELECTOR = `[data-view=transcript] .transcript > ol > li:not([data-when=future], [data-when=gone]),
  [data-view=table] tbody > tr`;

/** Returns the ranges of `element`'s text that match the global `pattern`. A range may span several text nodes. */
function findRanges(element: Element, pattern: RegExp): Range[] {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let [node, nodeStart] = [walker.nextNode() as Text, 0];
  function advanceTo(offset: number) {
    while (offset >= nodeStart + node.length) {
      nodeStart += node.length;
      node = walker.nextNode() as Text;
    }
  }
  const ranges: Range[] = [];
  for (const { index, 0: text } of element.textContent.matchAll(pattern)) {
    const range = new Range();
    advanceTo(index);
    range.setStart(node, index - nodeStart);
    advanceTo(index + text.length - 1);
    range.setEnd(node, index + text.length - nodeStart);
    if (ranges.push(range) === MAX_RANGES_PER_ENTRY) break;
  }
  return ranges;
}

/** Returns the `<details>` ancestors that hide `node` when they are closed. */
function findEnclosingDetails(node: Node): HTMLDetailsElement[] {
  const parent = node.parentElement;
  if (!parent) return [];
  const isEnclosing = parent instanceof HTMLDetailsElement && node.nodeName !== 'SUMMARY';
  return [...(isEnclosing ? [parent] : []), ...findEnclosingDetails(parent)];
}

/** Scrolls the panel and the code block that contain `range`, but not the page. */
function scrollToRange(range: Range) {
  const parent = range.startContainer.parentElement;
  const [panel, codeBlock] = [parent?.closest('[data-view=transcript]'), parent?.closest('pre')];
  const { top, bottom, left, right } = range.getBoundingClientRect();
  if (panel) {
    const bounds = panel.getBoundingClientRect();
    if (top < bounds.top || bottom > bounds.bottom) panel.scrollTop += top - bounds.top - bounds.height / 2;
  }
  if (codeBlock) {
    const bounds = codeBlock.getBoundingClientRect();
    if (left < bounds.left || right > bounds.right)
      codeBlock.scrollLeft += left - bounds.left - bounds.width / 4;
  }
}

/**
 * Highlights `query` in the transcript and table under `rootRef`, and opens each `<details>` that hides a hit until
 * `query` changes. Content that is rendered lazily is searched only for the steps in `matchingStepIndexes`.
 */
export function useSearchHighlight(
  rootRef: RefObject<HTMLElement | null>,
  query: string,
  stepIndex: number,
  matchingStepIndexes: number[] | undefined,
) {
  const openedDetailsRef = useRef(new Set<HTMLDetailsElement>());
  useEffect(() => {
    const openedDetails = openedDetailsRef.current;
    return () => {
      for (const details of openedDetails) details.open = false;
      openedDetails.clear();
    };
  }, [query]);

  useEffect(() => {
    const root = rootRef.current;
    if (!root || !query.trim()) return;
    const pattern = createSearchPattern(query, 'gi');
    const matchingSteps = new Set(matchingStepIndexes);
    // Each is opened at most once per step, so that the reader can close it.
    const visitedDetails = new WeakSet<HTMLDetailsElement>();
    let scrollTarget: Node | undefined;

    const highlightHits = () => {
      const entries = [...root.querySelectorAll<HTMLElement>(ENTRY_SELECTOR)];
      // `LazyDetails` renders its content on `toggle`, even while closed. That mutation repeats this function.
      for (const entry of entries.filter(({ dataset }) => matchingSteps.has(Number(dataset.from))))
        for (const summary of entry.querySelectorAll('details > summary:only-child'))
          summary.parentElement?.dispatchEvent(new Event('toggle'));

      const ranges = entries.flatMap((entry) => findRanges(entry, pattern));
      for (const details of ranges.flatMap(({ startContainer }) => findEnclosingDetails(startContainer))) {
        if (visitedDetails.has(details)) continue;
        visitedDetails.add(details);
        if (!details.open) openedDetailsRef.current.add(details);
        details.open = true;
      }
      // Firefox before version 140 has no `CSS.highlights`.
      CSS.highlights?.set(HIGHLIGHT_NAME, new Highlight(...ranges));

      const currentHit = ranges.find(({ startContainer }) =>
        startContainer.parentElement?.closest('[data-when=now]'),
      );
      if (currentHit && currentHit.startContainer !== scrollTarget) scrollToRange(currentHit);
      scrollTarget = currentHit?.startContainer;
    };

    highlightHits();
    const observer = new MutationObserver(highlightHits);
    observer.observe(root.querySelector('[data-view]') ?? root, {
      childList: true,
      characterData: true,
      subtree: true,
      attributeFilter: ['data-view'],
    });
    return () => {
      observer.disconnect();
      CSS.highlights?.delete(HIGHLIGHT_NAME);
    };
  }, [rootRef, query, stepIndex, matchingStepIndexes]);
}
