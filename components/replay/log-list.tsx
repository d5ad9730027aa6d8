import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { replayStrings } from '#lib/i18n/replay.ts';
import { previewLog, SUBAGENT_METADATA_PATTERN, type LogPreview } from '#lib/logs/preview.ts';
import { groupPreviews } from '#lib/logs/subagents/group-previews.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { truncateText } from '../stepper/labels.ts';

const FILES_PER_BATCH = 32;
const LOGS_PER_PAGE = 50;

/** Previews `files` in batches. `previews` is sorted from newest to oldest, and `allPreviewsRef` resolves to its final value. */
function useLogPreviews(files: File[], onComplete: (previews: LogPreview[]) => void) {
  const [progress, setProgress] = useState({ previews: [] as LogPreview[], readCount: 0 });
  const allPreviewsRef = useRef<Promise<LogPreview[]>>(undefined);
  const handleComplete = useEffectEvent(onComplete);
  useEffect(() => {
    const controller = new AbortController();
    async function readPreviews() {
      const queue = files.toSorted((a, b) => b.lastModified - a.lastModified);
      let previews: LogPreview[] = [];
      for (let index = 0; index < queue.length; index += FILES_PER_BATCH) {
        const batch = await Promise.all(
          queue.slice(index, index + FILES_PER_BATCH).map((file) => previewLog(file)),
        );
        if (controller.signal.aborted) return previews;
        previews = [...previews, ...batch.flatMap((preview) => preview ?? [])];
        setProgress({
          previews: previews.sort((a, b) => b.timeMs - a.timeMs),
          readCount: index + batch.length,
        });
      }
      handleComplete(previews);
      return previews;
    }
    allPreviewsRef.current = readPreviews();
    return () => controller.abort();
  }, [files]);
  return { ...progress, allPreviewsRef };
}

export interface LogListProps {
  files: File[];
  /** The file of the subagent on screen, which is highlighted instead of the selected file. */
  subagentFile?: Blob;
  onOpen: (file: File, previews?: Promise<LogPreview[]>) => void;
}

export function LogList({ files, subagentFile, onOpen }: LogListProps) {
  const t = useTranslator(replayStrings);
  const { previews, readCount, allPreviewsRef } = useLogPreviews(files, openSingleSession);
  const groups = groupPreviews(previews);
  const [visibleCount, setVisibleCount] = useState(LOGS_PER_PAGE);
  const [selectedFile, setSelectedFile] = useState<File>();
  const dateFormat = new Intl.DateTimeFormat(document.documentElement.lang || undefined, {
    dateStyle: 'medium',
    timeStyle: 'short',
  });
  const formatSize = ({ size }: File) =>
    size < 1e6
      ? t('sizeKilobytes', { size: Math.ceil(size / 1000) })
      : t('sizeMegabytes', { size: t.formatNumber(size / 1e6, 1) });
  const isReading = readCount < files.length;
  const omittedCount =
    files.filter(({ name }) => !SUBAGENT_METADATA_PATTERN.test(name)).length - previews.length;

  function openFile(file: File) {
    setSelectedFile(file);
    onOpen(file, allPreviewsRef.current);
  }

  /** One session with its subagents leaves nothing to choose. */
  function openSingleSession(allPreviews: LogPreview[]) {
    const [preview, ...otherPreviews] = allPreviews.filter(({ links }) => !links?.isSubagent);
    if (preview && otherPreviews.length === 0 && allPreviews.length > 1 && !selectedFile)
      openFile(preview.file);
  }

  const renderButton = ({ file, agentName, prompt, timeMs, links }: LogPreview) => (
    <button aria-current={file === (subagentFile ?? selectedFile)} onClick={() => openFile(file)}>
      <span>{truncateText(prompt ?? file.name, 160)}</span>{' '}
      <small className="muted">
        {[
          links?.isSubagent && t('subagent'),
          dateFormat.format(timeMs),
          formatSize(file),
          agentName,
          prompt && file.name,
        ]
          .filter(Boolean)
          .join(' · ')}
      </small>
    </button>
  );

  return (
    <section className="stack log-list" aria-label={t('logList')}>
      {isReading && <progress aria-label={t('readingFiles')} value={readCount / files.length} />}
      <p role="status" className="muted">
        {!isReading && t('logCount', { n: previews.length })}
        {!isReading && omittedCount > 0 && ` ${t('omittedFiles', { n: omittedCount })}`}
      </p>
      {previews.length > 0 && (
        <ul>
          {groups.slice(0, visibleCount).map(({ preview, descendants }) => (
            <li key={files.indexOf(preview.file)}>
              {renderButton(preview)}
              {descendants.length > 0 && (
                <ul>
                  {descendants.map((child) => (
                    <li key={files.indexOf(child.file)}>{renderButton(child)}</li>
                  ))}
                </ul>
              )}
            </li>
          ))}
        </ul>
      )}
      {groups.length > visibleCount && (
        <button onClick={() => setVisibleCount(visibleCount + LOGS_PER_PAGE)}>{t('olderLogs')}</button>
      )}
    </section>
  );
}
