import { useSelector } from '@xstate/react';
import { useEffect, useState } from 'react';
import { createActor, waitFor } from 'xstate';
import { practiceStrings } from '#lib/i18n/practice.ts';
import { runtimeLoaderMachine } from '#machines/practice/runtime-loader.ts';
import type { Language } from '#machines/types/run-script.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { fetchRuntimeManifest, ShellWorkerClient } from './shell-worker-client.ts';

/** All exercises of a page share one worker. */
export const shellClient = new ShellWorkerClient();

const createLoader = (language: Language) =>
  createActor(runtimeLoaderMachine, {
    input: { loadRuntime: (onProgress) => shellClient.load(language, onProgress) },
  }).start();

const runtimeLoaders = { python: createLoader('python'), javascript: createLoader('javascript') };

export const useRuntimeStatus = (language: Language) =>
  useSelector(runtimeLoaders[language], ({ value }) => value);

/** Resolves when the runtime for `language` is ready, and rejects if its download fails. */
export async function loadRuntime(language: Language) {
  runtimeLoaders[language].send({ type: 'load' });
  const { value } = await waitFor(runtimeLoaders[language], (snapshot) => !snapshot.matches('loading'));
  if (value === 'failed') throw new Error(`The ${language} runtime could not be loaded.`);
}

interface RuntimeLoadButtonProps {
  language: Language;
  label: string;
  onStart?: () => void;
}

export function RuntimeLoadButton({ language, label, onStart }: RuntimeLoadButtonProps) {
  const t = useTranslator(practiceStrings);
  const runtimeLoader = runtimeLoaders[language];
  const status = useRuntimeStatus(language);
  const downloadedFraction = useSelector(runtimeLoader, ({ context }) => context.downloadedFraction);
  const [downloadBytes, setDownloadBytes] = useState<number>();
  useEffect(() => {
    // The size is optional. A network failure is reported when the learner starts the download.
    fetchRuntimeManifest().then(
      ({ languages }) => setDownloadBytes(languages[language].compressedBytes),
      () => {},
    );
  }, [language]);

  function startLoading() {
    onStart?.();
    runtimeLoader.send({ type: 'load' });
  }

  return (
    <>
      <div className="actions">
        <button className="primary" aria-disabled={status === 'loading'} onClick={startLoading}>
          {status === 'failed' ? t('retry') : label}
        </button>
        <small role="status" className={status === 'failed' ? 'bad' : undefined}>
          {status === 'failed'
            ? t('failed')
            : status !== 'ready' &&
              downloadBytes !== undefined &&
              t(language === 'python' ? 'size' : 'sizeJavaScript', {
                mb: t.formatNumber(downloadBytes / 1e6, 1),
              })}
        </small>
      </div>
      {status === 'loading' && <progress aria-label={t('loading')} value={downloadedFraction} />}
    </>
  );
}
