'use client';

import { useState } from 'react';
import { clientLayoutStrings } from '#lib/i18n/layout-client.ts';
import { useCourse, useTranslator } from '../providers/course-provider.tsx';
import { useProgressSelector } from '../providers/progress-provider.tsx';

/** Unsaved work exists only in this page, so it must be exported from here rather than from `/progress/`. */
export function StorageNotice() {
  const t = useTranslator(clientLayoutStrings);
  const { id, store } = useCourse();
  const [isDismissed, setDismissed] = useState(false);
  const problem = useProgressSelector(() =>
    store.hasUnsavedWork() ? 'cantSave' : store.hasUnreadable() && 'unreadable',
  );
  const isUnsaved = problem === 'cantSave';
  const exportWork = async () => (await import('./download-progress.ts')).downloadProgress(store, id);
  return (
    <div role="status">
      {problem && !(isUnsaved && isDismissed) && (
        <div className="notice">
          <p>{t(problem)}</p>
          <div className="actions">
            {isUnsaved && <button onClick={exportWork}>{t('exportWork')}</button>}
            <button onClick={() => (isUnsaved ? setDismissed(true) : store.dismissUnreadable())}>
              {t('dismiss')}
            </button>
          </div>
        </div>
      )}
      {isUnsaved && isDismissed && <button onClick={exportWork}>{t('exportWork')}</button>}
    </div>
  );
}
