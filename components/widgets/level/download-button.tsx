import { useState } from 'react';
import { fetchSiteFile } from '#lib/fetch.ts';
import { levelStrings } from '#lib/i18n/levels.ts';
import { LEVELS_FILE_PATH } from '#lib/loop-project/level-file.ts';
import { useCourse, useTranslator } from '../../providers/course-provider.tsx';
import { downloadFile } from '../../ui/download.ts';
import { fetchGraderSource } from '../runtime/shell-worker-client.ts';
import type { LevelCodeProps } from './level-code.tsx';

export function DownloadButton({ level, language }: LevelCodeProps) {
  const { store } = useCourse();
  const t = useTranslator(levelStrings);
  const [hasFailed, setFailed] = useState(false);
  async function downloadProject() {
    const [{ createProjectArchive }, { selectLevelFiles }, graderSource, levels] = await Promise.all([
      import('#lib/loop-project/archive.ts'),
      import('#lib/loop-project/select-files.ts'),
      fetchGraderSource(),
      fetchSiteFile(LEVELS_FILE_PATH).then((response) => response.json()),
    ]);
    const files = selectLevelFiles(store, levels, level, language);
    downloadFile('my-agent.zip', createProjectArchive(language, files, graderSource), 'application/zip');
    setFailed(false);
  }
  return (
    <>
      <button onClick={() => downloadProject().catch(() => setFailed(true))}>{t('download')}</button>
      {hasFailed && <small role="alert">{t('downloadFailed')}</small>}
    </>
  );
}
