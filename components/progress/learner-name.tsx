import { useId, useState, useSyncExternalStore } from 'react';
import { progressStrings } from '#lib/i18n/progress.ts';
import { MAX_NAME_LENGTH } from '#lib/progress/learner-name.ts';
import { withBasePath } from '#lib/routes.ts';
import { useCourse, useTranslator } from '../providers/course-provider.tsx';

function readStoredName(storageKey: string): string {
  try {
    return localStorage.getItem(storageKey) ?? '';
  } catch {
    return '';
  }
}

/** The name is stored outside the records' prefix, where an older release would report it as an unreadable record. */
export function useLearnerName() {
  const { id, store } = useCourse();
  const storageKey = `name:turn-by-turn:${id}@${withBasePath('/')}`;
  const storedName = useSyncExternalStore(
    store.subscribe,
    () => readStoredName(storageKey),
    () => '',
  );
  const [unsavedName, setUnsavedName] = useState<string>();

  function saveName(name: string) {
    try {
      if (name) localStorage.setItem(storageKey, name);
      else localStorage.removeItem(storageKey);
      setUnsavedName(undefined);
      store.invalidate();
    } catch {
      setUnsavedName(name);
    }
  }
  return [unsavedName ?? storedName, saveName] as const;
}

export function NameField({ name, onChange }: { name: string; onChange: (name: string) => void }) {
  const t = useTranslator(progressStrings);
  const id = useId();
  return (
    // The styles are inline, because the stylesheet is part of every page.
    <div style={{ display: 'grid', gap: '0.35rem' }}>
      <label htmlFor={id}>{t('name')}</label>
      <input
        id={id}
        style={{ maxWidth: '22rem' }}
        dir="auto"
        autoComplete="name"
        maxLength={MAX_NAME_LENGTH}
        aria-describedby={`${id}-lead`}
        value={name}
        onChange={(event) => onChange(event.target.value)}
      />
      <small id={`${id}-lead`} className="muted">
        {t('nameLead')}
      </small>
    </div>
  );
}
