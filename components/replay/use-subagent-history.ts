import { useCallback, useEffect, useEffectEvent, useState } from 'react';

/** Returns the ids of the session views that have a subagent open in the current history entry, outermost first. */
const getViewIds = (): number[] => history.state?.subagentViewIds ?? [];

/** Gives an open subagent a history entry. `onNavigate` receives whether the subagent is open in the new entry. */
export function useSubagentHistory(onNavigate: (isOpen: boolean) => void) {
  // Unlike `useId`, a random id does not match an entry from before a reload.
  const [viewId] = useState(Math.random);
  const handleNavigate = useEffectEvent(onNavigate);
  useEffect(() => {
    // A fragment navigation has no state, and leaves the subagent as it is.
    const listener = ({ state }: PopStateEvent) => state && handleNavigate(getViewIds().includes(viewId));
    addEventListener('popstate', listener);
    return () => removeEventListener('popstate', listener);
  }, [viewId]);

  const pushEntry = useCallback(() => {
    const viewIds = getViewIds();
    if (viewIds.includes(viewId)) return;
    if (!history.state) history.replaceState({}, '');
    history.pushState({ ...history.state, subagentViewIds: [...viewIds, viewId] }, '');
  }, [viewId]);

  function leaveEntry() {
    if (getViewIds().at(-1) === viewId) history.back();
    else onNavigate(false);
  }

  return { pushEntry, leaveEntry };
}
