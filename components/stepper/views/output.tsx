import { memo } from 'react';
import { createDiffLines, createFileLines, type CodeLine, type HighlightIndex } from '#lib/code-lines.ts';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import type { FileChange, ImageContent } from '#machines/types/events.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { CodeLines } from '../../ui/code-lines.tsx';
import { LazyDetails } from '../../ui/lazy-details.tsx';

/** Collapsed content with more lines than this is rendered only when it is expanded. */
const MAX_EAGER_LINES = 8;
const MAX_LINE_LENGTH = 400;

/** Shows the first or last `visibleLineCount` lines, and collapses the rest. */
function CollapsibleLines({
  lines,
  visibleLineCount,
  fromEnd,
  isProse,
}: {
  lines: CodeLine[];
  visibleLineCount: number;
  fromEnd?: boolean;
  isProse?: boolean;
}) {
  const t = useTranslator(stepperStrings);
  const renderLines = (section: CodeLine[]) => (
    <pre tabIndex={0} className={isProse ? 'wrapped' : undefined}>
      <CodeLines lines={section} />
    </pre>
  );
  const isLong = ({ text }: CodeLine) => text.length > MAX_LINE_LENGTH;
  const longLineIndex = (
    fromEnd ? lines.slice(-visibleLineCount - 2).reverse() : lines.slice(0, visibleLineCount + 2)
  ).findIndex(isLong);
  if (longLineIndex === -1 && lines.length <= visibleLineCount + 2)
    return lines.length > 0 && renderLines(lines);
  const count = longLineIndex === -1 ? visibleLineCount : longLineIndex;
  const splitIndex = fromEnd ? lines.length - count : count;
  const [head, tail] = [lines.slice(0, splitIndex), lines.slice(splitIndex)];
  const collapsedLines = fromEnd ? head : tail;
  const summary = t(fromEnd && count > 0 ? 'earlierLines' : 'moreLines', { n: collapsedLines.length });
  const collapsedSection =
    collapsedLines.length > MAX_EAGER_LINES || collapsedLines.some(isLong) ? (
      <LazyDetails summary={summary}>{() => renderLines(collapsedLines)}</LazyDetails>
    ) : (
      <details>
        <summary>{summary}</summary>
        {renderLines(collapsedLines)}
      </details>
    );
  return (
    <>
      {fromEnd && collapsedSection}
      {count > 0 && renderLines(fromEnd ? tail : head)}
      {!fromEnd && collapsedSection}
    </>
  );
}

// Both components take strings, so that memoization still applies after the run is simulated again.
export const Output = memo(function Output({
  text,
  path = '',
  highlightIndex = {},
  visibleLineCount = 5,
  fromEnd,
  isProse,
}: {
  text: string;
  path?: string;
  highlightIndex?: HighlightIndex;
  visibleLineCount?: number;
  fromEnd?: boolean;
  /** Prose wraps. Code and command output scroll. */
  isProse?: boolean;
}) {
  return (
    <CollapsibleLines
      lines={createFileLines(path, text, highlightIndex)}
      visibleLineCount={visibleLineCount}
      fromEnd={fromEnd}
      isProse={isProse}
    />
  );
});

export const Diff = memo(function Diff({
  highlightIndex,
  ...change
}: FileChange & { highlightIndex: HighlightIndex }) {
  return <CollapsibleLines lines={createDiffLines(change, highlightIndex)} visibleLineCount={16} />;
});

export function ImageList({ images = [] }: { images?: ImageContent[] }) {
  const t = useTranslator(stepperStrings);
  return images.map(({ mimeType, data }, index) => (
    <img key={index} src={`data:${mimeType};base64,${data}`} alt={t('image')} />
  ));
}
