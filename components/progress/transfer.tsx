'use client';

import { useState } from 'react';
import { exportProgress, importProgress, MAX_IMPORT_BYTES } from '#lib/progress/transfer.ts';
import { getExportFileName } from '#lib/progress/learner-name.ts';
import { progressStrings } from '#lib/i18n/progress.ts';
import { useCourse, useTranslator } from '../providers/course-provider.tsx';
import { Confirm } from '../ui/confirm.tsx';
import { downloadFile } from '../ui/download.ts';
import { FileButton } from '../ui/file-button.tsx';
import { NameField, useLearnerName } from './learner-name.tsx';

export function Transfer() {
  const t = useTranslator(progressStrings);
  const { id, store } = useCourse();
  const [message, setMessage] = useState('');
  const [name, saveName] = useLearnerName();

  async function take(file: File) {
    if (file.size > MAX_IMPORT_BYTES) return setMessage(t('tooLarge'));
    const result = importProgress(store, id, await file.text());
    if ('refused' in result) return setMessage(t(result.refused, { course: result.course ?? '' }));
    if (result.name && !name.trim()) saveName(result.name);
    const changes = [
      ['imported', result.added],
      ['importedReplaced', result.replaced],
      ['importedAlternatives', result.alternatives],
      ['importedSome', result.unreadable],
    ] as const;
    const sentences = changes.filter(([, count]) => count > 0).map(([key, count]) => t(key, { n: count }));
    setMessage(sentences.join(' ') || t('importedNothing'));
  }

  function erase() {
    store.reset();
    saveName('');
    setMessage(t('erased'));
  }

  return (
    <section className="stack needs-script">
      <h2>{t('carry')}</h2>
      <NameField name={name} onChange={saveName} />
      <div className="actions">
        <button
          onClick={() =>
            downloadFile(getExportFileName(id, name), exportProgress(store, id, name), 'application/json')
          }
        >
          {t('export')}
        </button>
        <FileButton label={t('import')} accept=".json" onFile={take} />
        <Confirm label={t('reset')} question={t('confirm')} yes={t('erase')} no={t('cancel')} onYes={erase} />
      </div>
      <p role="status">{message}</p>
    </section>
  );
}
