import { getExportFileName } from '#lib/progress/learner-name.ts';
import type { ProgressStore } from '#lib/progress/store.ts';
import { exportProgress, NAME_KEY } from '#lib/progress/transfer.ts';
import { downloadFile } from '../ui/download.ts';

export const downloadProgress = (store: ProgressStore, courseId: string) =>
  downloadFile(
    getExportFileName(courseId, store.get(NAME_KEY)?.value ?? ''),
    exportProgress(store, courseId),
    'application/json',
  );
