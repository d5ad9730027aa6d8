import { useId } from 'react';
import { progressStrings } from '#lib/i18n/progress.ts';
import { MAX_NAME_LENGTH } from '#lib/progress/learner-name.ts';
import { NAME_KEY } from '#lib/progress/transfer.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { useValueAt } from '../providers/progress-provider.tsx';

export function NameField() {
  const [name = '', saveName] = useValueAt(NAME_KEY);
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
        onChange={(event) => saveName(event.target.value)}
      />
      <small id={`${id}-lead`} className="muted">
        {t('nameLead')}
      </small>
    </div>
  );
}
