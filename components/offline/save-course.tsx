'use client';

import { useEffect, useState } from 'react';
import {
  getCompletionMarker,
  PRECACHE_PARTS,
  type PrecacheManifest,
  type PrecacheProgress,
  type ServiceWorkerRequest,
} from '#workers/service-worker/protocol.ts';
import { withBasePath } from '#lib/routes.ts';
import { progressStrings } from '#lib/i18n/progress.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { canWorkOffline, registerWorker } from './offline-worker.tsx';
import { useCachedPaths } from './use-cached-paths.ts';

const getMarkerPath = (part: keyof PrecacheManifest) => `/${getCompletionMarker(part)}`;

/** Waits for a pending update before it posts `request`, because a worker saves only its own deployment. */
async function postToLatestWorker(request: ServiceWorkerRequest, port: MessagePort) {
  const registration = await registerWorker();
  await registration.update();
  const pendingWorker = registration.installing ?? registration.waiting;
  while (pendingWorker && !['activated', 'redundant'].includes(pendingWorker.state))
    await new Promise((resolve) => pendingWorker.addEventListener('statechange', resolve, { once: true }));
  registration.active?.postMessage(request, [port]);
}

export function SaveCourse() {
  const t = useTranslator(progressStrings);
  const sizeOf = (files: Record<string, number>) =>
    t.formatNumber(Object.values(files).reduce((sum, size) => sum + size, 0) / 1e6, 1);
  const [list, setList] = useState<PrecacheManifest | 'none'>();
  const [withPython, setWithPython] = useState(false);
  const [saving, setSaving] = useState<PrecacheProgress>();
  useEffect(() => {
    const load = async (): Promise<PrecacheManifest | 'none'> =>
      canWorkOffline() ? (await fetch(withBasePath('/offline.json'))).json() : 'none';
    load().then(setList, () => setList('none'));
  }, []);

  function save() {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }: MessageEvent<PrecacheProgress>) =>
      setSaving((old) => (old && 'failed' in old ? old : data));
    setSaving({ done: 0, total: 1 });
    postToLatestWorker({ save: withPython ? ['core', 'python'] : ['core'] }, port2).catch(() =>
      setSaving({ failed: true }),
    );
  }

  const isSaving = saving && 'done' in saving && saving.done < saving.total;
  const markerPaths = useCachedPaths(PRECACHE_PARTS.map(getMarkerPath), isSaving);
  const isSaved = (part: keyof PrecacheManifest) => markerPaths?.includes(getMarkerPath(part));
  const hasRuntime = typeof list === 'object' && Object.keys(list.python).length > 0;

  function getSummaryKey() {
    if (saving && 'failed' in saving) return 'saveFailed';
    if (isSaving || typeof list !== 'object' || !isSaved('core')) return undefined;
    return hasRuntime && !isSaved('python') ? 'savedWithoutRuntime' : 'saved';
  }

  const summary = getSummaryKey();
  return (
    <section className="stack needs-script">
      <h2>{t('offline')}</h2>
      <p className="muted">{t(list === 'none' ? 'unsupported' : 'offlineLead')}</p>
      {typeof list === 'object' && (
        <div className="actions">
          <button onClick={save}>{t('save', { mb: sizeOf(list.core) })}</button>
          {hasRuntime && !isSaved('python') && (
            <label className="actions" style={{ flexWrap: 'nowrap' }}>
              <input type="checkbox" checked={withPython} onChange={() => setWithPython(!withPython)} />{' '}
              <span>{t('withPython', { mb: sizeOf(list.python) })}</span>
            </label>
          )}
        </div>
      )}
      {saving && 'done' in saving && (
        <progress aria-label={t('saving')} value={saving.done} max={saving.total} />
      )}
      <p role="status">{summary && t(summary)}</p>
    </section>
  );
}
