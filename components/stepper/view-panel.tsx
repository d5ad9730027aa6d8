import { memo, useEffect, useLayoutEffect, useRef, useSyncExternalStore } from 'react';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import type { ViewName } from '#machines/player/machine.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { ErrorBoundary } from '../ui/error-boundary.tsx';
import { getPosition, usePlayerPosition, type PlayerActor } from './use-player.ts';
import { VIEW_COMPONENTS } from './views/registry.ts';
import { TranscriptView } from './views/transcript.tsx';
import type { ViewProps } from './views/view-props.ts';
import { scrollToCurrentStep } from './visibility.ts';

function subscribeToPrintMedia(listener: () => void) {
  const query = matchMedia('print');
  query.addEventListener('change', listener);
  return () => query.removeEventListener('change', listener);
}

type ViewPanelProps = Pick<ViewProps, 'highlightIndex' | 'calls'> & {
  player: PlayerActor;
  view: ViewName;
  hasTabs: boolean;
  hasSetup: boolean;
};

/** The scroll container of the selected view. In print, that view shows the last step. */
export const ViewPanel = memo(function ViewPanel({
  player,
  view,
  hasTabs,
  hasSetup,
  highlightIndex,
  calls,
}: ViewPanelProps) {
  const t = useTranslator(stepperStrings);
  const position = usePlayerPosition(player);
  const { playback, stepIndex, maxStepIndex, eventCount } = position;
  const panel = useRef<HTMLDivElement>(null);
  const focusedElement = useRef<Element>(null);
  const isPrinting = useSyncExternalStore(
    subscribeToPrintMedia,
    () => matchMedia('print').matches,
    () => false,
  );
  const View = VIEW_COMPONENTS[view];

  // The cleanup runs before the next view's effects, which may scroll.
  useLayoutEffect(() => {
    const element = panel.current;
    return () => void element?.scrollTo(0, 0);
  }, [view]);
  useLayoutEffect(() => {
    scrollToCurrentStep(panel.current);
    // A step can hide the focused element, which would disable the keyboard shortcuts.
    if (focusedElement.current?.checkVisibility() === false) panel.current?.focus({ preventScroll: true });
  }, [playback, eventCount, view]);
  useEffect(() => {
    const observer = new ResizeObserver(() => scrollToCurrentStep(panel.current));
    if (panel.current) observer.observe(panel.current);
    return () => observer.disconnect();
  }, []);

  const viewPosition = isPrinting
    ? getPosition(player.getSnapshot().context, maxStepIndex ?? playback.getSeekLimit(stepIndex))
    : position;
  return (
    <div
      ref={panel}
      className="panel"
      data-view={view}
      data-part="view"
      data-simulated={playback.source.getLoggedEvents ? undefined : ''}
      role={hasTabs ? 'tabpanel' : 'group'}
      aria-label={t(view)}
      tabIndex={0}
      onFocus={({ target }) => (focusedElement.current = target)}
      onBlur={({ target }) => target.checkVisibility() && (focusedElement.current = null)}
    >
      <ErrorBoundary key={view} renderError={() => <p role="alert">{t('viewFailed')}</p>}>
        {View && <View {...{ ...viewPosition, player, highlightIndex, calls, panel }} />}
      </ErrorBoundary>
      <TranscriptView isSelected={view === 'transcript'} {...{ player, highlightIndex, hasSetup, panel }} />
    </div>
  );
});
