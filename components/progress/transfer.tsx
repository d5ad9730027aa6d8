'use client';

import { useState } from 'react';
import { importProgress, MAX_IMPORT_BYTES } from '#lib/progress/transfer.ts';
import { progressStrings } from '#lib/i18n/progress.ts';
import { useCourse, useTranslator } from '../providers/course-provider.tsx';
import { Confirm } from '../ui/confirm.tsx';
import { FileButton } from '../ui/file-button.tsx';
import { downloadProgress } from './download-progress.ts';
import { NameField } from './learner-name.tsx';

export function Transfer() {
  const t = useTranslator(progressStrings);
  const { id, store } = useCourse();
  const [message, setMessage] = useState('');

  async function importFile(file: File) {
    if (file.size > MAX_IMPORT_BYTES) return setMessage(t('tooLarge'));
    setMessage('');
    const result = await importProgress(store, id, await file.text());
    if ('refused' in result) return setMessage(t(result.refused, { course: result.course ?? '' }));
    if (result.unsaved > 0) return setMessage(t('importedUnsaved', { n: result.unsaved }));
    const changes = [
      ['imported', result.added],
      ['importedReplaced', result.replaced],
      ['importedAlternatives', result.versions],
      ['importedSome', result.unreadable],
    ] as const;
    const sentences = changes.filter(([, count]) => count > 0).map(([key, count]) => t(key, { n: count }));
    setMessage(sentences.join(' ') || t('importedNothing'));
  }

  function eraseProgress() {
    store.reset();
    setMessage(t('erased'));
  }

  return (
    <section className="stack needs-script">
      <h2>{t('carry')}</h2>
      <p>{t('exportContents')}</p>
      <NameField />
      <div className="actions">
        <button onClick={() => downloadProgress(store, id)}>{t('export')}</button>
        <FileButton label={t('import')} accept=".json" onFile={importFile} />
        <Confirm
          label={t('reset')}
          question={t('confirm')}
          yes={t('erase')}
          no={t('cancel')}
          onYes={eraseProgress}
        />
      </div>
      <p role="status">{message}</p>
    </section>
  );
}
