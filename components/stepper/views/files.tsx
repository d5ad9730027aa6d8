import type { HighlightIndex } from '#lib/code-lines.ts';
import { deferredStepperStrings } from '#lib/i18n/stepper-deferred.ts';
import { viewStrings } from '#lib/i18n/views.ts';
import { computeDiff, getFileSnapshot } from '#machines/trace/file-snapshots.ts';
import type { FileChange } from '#machines/types/events.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { LazyDetails } from '../../ui/lazy-details.tsx';
import type { ViewProps } from './view-props.ts';
import { Diff, Output } from './output.tsx';
import './shared.css';
import './files.css';

function DiffCard({
  change,
  highlightIndex,
  isCurrent,
}: {
  change: FileChange;
  highlightIndex: HighlightIndex;
  isCurrent: boolean;
}) {
  const { addedLineCount, removedLineCount } = computeDiff(change);
  return (
    <div className="diff-card" data-when={isCurrent ? 'now' : undefined}>
      <p>
        <span className="file-path">{change.path}</span>{' '}
        <small>{`+${addedLineCount} −${removedLineCount}`}</small>
      </p>
      <Diff {...change} highlightIndex={highlightIndex} />
    </div>
  );
}

export function FilesView({ playback, stepIndex, eventCount, isBetweenSteps, highlightIndex }: ViewProps) {
  const t = useTranslator(deferredStepperStrings);
  const tView = useTranslator(viewStrings);
  const getSnapshot = (count: number) => getFileSnapshot(playback.source.run.files, playback.trace, count);
  const { files, changes, fileMap } = getSnapshot(eventCount);
  const previous = getSnapshot(
    playback.getStep(isBetweenSteps ? stepIndex : Math.max(0, stepIndex - 1)).eventCount,
  );
  const stepChanges = [...new Set([...previous.fileMap.keys(), ...fileMap.keys()])]
    .map((path) => ({ path, before: previous.fileMap.get(path) ?? null, after: fileMap.get(path) ?? null }))
    .filter(({ before, after }) => before !== after);
  const isChangedInStep = ({ path }: FileChange) => stepChanges.some((change) => change.path === path);
  // A cumulative diff would not show which lines are new in a file that an earlier step also changed.
  const hasStepSection = previous.changes.some(isChangedInStep);
  return (
    <div className="files">
      {hasStepSection && (
        <>
          <p className="label" data-when="now">
            {tView('stepChanges')}
          </p>
          {stepChanges.map((change) => (
            <DiffCard key={change.path} change={change} highlightIndex={highlightIndex} isCurrent />
          ))}
        </>
      )}
      <p className="label" data-when={changes.length === 0 ? 'now' : undefined}>
        {t('diffSoFar')}
      </p>
      {changes.length === 0 && <p className="muted">{t('noChanges')}</p>}
      {changes.map((change) => (
        <DiffCard
          key={change.path}
          change={change}
          highlightIndex={highlightIndex}
          isCurrent={!hasStepSection && isChangedInStep(change)}
        />
      ))}
      <p className="label">{t('workspace')}</p>
      {files.map(({ path, before, after }) => {
        const state =
          before !== after && t(before === null ? 'added' : after === null ? 'removed' : 'changed');
        const summary = (
          <>
            <span className="file-path">{path}</span> {state && <span className="badge">{state}</span>}
          </>
        );
        return (
          <LazyDetails key={path} className="row" summary={summary}>
            {() => (
              <Output text={after ?? ''} path={path} highlightIndex={highlightIndex} visibleLineCount={500} />
            )}
          </LazyDetails>
        );
      })}
    </div>
  );
}
