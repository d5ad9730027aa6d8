import { useEffect, useLayoutEffect, useState, type RefObject } from 'react';

/** A longer list is virtualized. */
const VIRTUALIZATION_THRESHOLD = 100;
const RENDERED_ROW_COUNT = 36;
/** The height of a virtualized row, in pixels. */
export const ROW_HEIGHT = 36;

/** Returns the range of rows to render, and scrolls `panel` to `currentIndex`. */
export function useVirtualRows(count: number, current: number, panel: RefObject<HTMLElement | null>) {
  const isLong = count > VIRTUALIZATION_THRESHOLD;
  const [viewport, setViewport] = useState({ current, top: current });
  if (viewport.current !== current) setViewport({ current, top: current });

  useLayoutEffect(() => {
    const element = panel.current;
    const offset = current * ROW_HEIGHT - (element?.scrollTop ?? 0);
    if (isLong && element && (offset < 0 || offset > element.clientHeight - 3 * ROW_HEIGHT))
      element.scrollTo(0, (current - 2) * ROW_HEIGHT);
  }, [isLong, current, panel]);

  useEffect(() => {
    const element = isLong ? panel.current : null;
    const onScroll = () =>
      setViewport((old) => ({ ...old, top: Math.floor((element?.scrollTop ?? 0) / ROW_HEIGHT) }));
    element?.addEventListener('scroll', onScroll);
    return () => element?.removeEventListener('scroll', onScroll);
  }, [isLong, panel]);

  const from = isLong
    ? Math.max(0, Math.min(viewport.top - RENDERED_ROW_COUNT / 3, count - RENDERED_ROW_COUNT))
    : 0;
  return { isLong, from, to: isLong ? from + RENDERED_ROW_COUNT : count };
}
