import { levelWidgetStrings } from '#lib/i18n/level-widget.ts';
import type { ScenarioResult } from '#machines/levels/grader.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { usePlayerPosition, type PlayerActor } from '../../stepper/use-player.ts';

const VISIBLE_LINE_COUNT = 5;

export interface SourceExcerptProps {
  result: ScenarioResult;
  path: string;
  /** The code that was graded, which the editor may no longer have. */
  code: string;
}

/** Highlights the line of the learner's code that caused the latest event, or that failed. */
export function SourceExcerpt({ player, result, path, code }: SourceExcerptProps & { player: PlayerActor }) {
  const t = useTranslator(levelWidgetStrings);
  const { eventCount, stepIndex, playback } = usePlayerPosition(player);
  const eventLines = Object.entries(result.eventLines);
  const failedLine = stepIndex === playback.lastStepIndex && Number(result.failure?.values.line);
  const activeLine = failedLine || eventLines.findLast(([index]) => Number(index) < eventCount)?.[1];
  const lines = code.trimEnd().split(/\r?\n/);
  const centerIndex = (activeLine ?? eventLines[0]?.[1] ?? 1) - 1;
  const startIndex = Math.max(
    0,
    Math.min(centerIndex - Math.floor(VISIBLE_LINE_COUNT / 2), lines.length - VISIBLE_LINE_COUNT),
  );
  const visibleLines = lines.slice(startIndex, startIndex + VISIBLE_LINE_COUNT);
  const commonIndent = Math.min(
    ...visibleLines.map((text) => text.search(/\S/)).filter((index) => index >= 0),
  );
  return (
    <figure className="source-excerpt" aria-label={t('sourceExcerpt')}>
      <figcaption>{activeLine ? t('sourceLine', { path, line: activeLine }) : path}</figcaption>
      <pre tabIndex={0}>
        {visibleLines.map((text, offset) => {
          const line = startIndex + offset + 1;
          const Row = line === activeLine ? 'mark' : 'span';
          return (
            <Row key={line} data-line={line}>
              {text.slice(commonIndent)}
            </Row>
          );
        })}
      </pre>
    </figure>
  );
}
