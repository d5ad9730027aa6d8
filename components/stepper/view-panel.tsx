import { memo, useEffect, useLayoutEffect, useRef, useSyncExternalStore } from 'react';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import type { ViewName } from '#machines/player/machine.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { ErrorBoundary } from '../ui/error-boundary.tsx';
import { usePlayerPosition, type PlayerActor } from './use-player.ts';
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
};

/** The scroll container of the selected view. In print, that view shows the last step. */
export const ViewPanel = memo(function ViewPanel({
  player,
  view,
  hasTabs,
  highlightIndex,
  calls,
}: ViewPanelProps) {
  const t = useTranslator(stepperStrings);
  const { playback, stepIndex, maxStepIndex } = usePlayerPosition(player);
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
  }, [playback, stepIndex, view]);
  useEffect(() => {
    const observer = new ResizeObserver(() => scrollToCurrentStep(panel.current));
    if (panel.current) observer.observe(panel.current);
    return () => observer.disconnect();
  }, []);

  const viewStepIndex = isPrinting ? (maxStepIndex ?? playback.getSeekLimit(stepIndex)) : stepIndex;
  return (
    <div
      ref={panel}
      className="panel"
      data-view={view}
      role={hasTabs ? 'tabpanel' : 'group'}
      aria-label={t(view)}
      tabIndex={0}
      onFocus={({ target }) => (focusedElement.current = target)}
      onBlur={({ target }) => target.checkVisibility() && (focusedElement.current = null)}
    >
      <ErrorBoundary key={view} renderError={() => <p role="alert">{t('viewFailed')}</p>}>
        {View && (
          <View
            stepIndex={viewStepIndex}
            send={player.send}
            {...{ playback, maxStepIndex, highlightIndex, calls, panel }}
          />
        )}
      </ErrorBoundary>
      <TranscriptView player={player} isSelected={view === 'transcript'} highlightIndex={highlightIndex} />
    </div>
  );
});
