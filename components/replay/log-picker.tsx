import { useEffect, useEffectEvent, useState, type ChangeEvent, type ReactNode } from 'react';
import { replayStrings } from '#lib/i18n/replay.ts';
import { LOG_ADAPTERS } from '#lib/logs/adapters/registry.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { collectDroppedFiles } from './dropped-files.ts';
import { LogList, type LogListProps } from './log-list.tsx';

interface LogPickerProps extends Omit<LogListProps, 'files'> {
  /** Collapses the list of locations. */
  hasOpenLog: boolean;
  /** Additional buttons. */
  children?: ReactNode;
}

/** Takes chosen or dropped files. A single file is opened at once, and any other number is listed. */
export function LogPicker({ hasOpenLog, children, ...listProps }: LogPickerProps) {
  const t = useTranslator(replayStrings);
  const [selection, setSelection] = useState<{ files?: File[]; id: number }>({ id: 0 });

  function selectFiles(files: File[]) {
    const singleFile = files.length === 1 ? files[0] : undefined;
    setSelection(({ id }) => ({ files: singleFile ? undefined : files, id: id + 1 }));
    if (singleFile) listProps.onOpen(singleFile);
  }

  function handleChange({ target }: ChangeEvent<HTMLInputElement>) {
    selectFiles([...(target.files ?? [])]);
    // Clearing the value makes selecting the same files fire `change` again.
    target.value = '';
  }

  // The whole document is the drop target, because the browser would otherwise navigate to the file.
  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (event.type === 'drop') void collectDroppedFiles(event.dataTransfer).then(selectFiles);
  });
  useEffect(() => {
    const names = ['dragover', 'drop'] as const;
    const listener = (event: DragEvent) => onDrag(event);
    for (const name of names) document.addEventListener(name, listener);
    return () => names.forEach((name) => document.removeEventListener(name, listener));
  }, []);

  return (
    <>
      <div className="actions drop">
        <label className="button primary file-button">
          {t('choose')}
          <input type="file" multiple accept=".jsonl,.json,.txt,.log,.gz,.zst" onChange={handleChange} />
        </label>
        <label className="button file-button">
          {t('chooseDirectory')}
          <input type="file" {...{ webkitdirectory: '' }} onChange={handleChange} />
        </label>
        <span className="muted">{t('drop')}</span>
        {children}
        <details className="log-locations" open={!hasOpenLog && !selection.files}>
          <summary>{t('locations')}</summary>
          <dl>
            {LOG_ADAPTERS.map(({ agentName, location }) => (
              <div key={agentName}>
                <dt>{agentName}</dt>
                <dd>
                  <code>{location}</code>
                </dd>
              </div>
            ))}
          </dl>
          <p className="muted">{t('locationsHint')}</p>
        </details>
      </div>
      {selection.files && <LogList key={selection.id} files={selection.files} {...listProps} />}
    </>
  );
}
