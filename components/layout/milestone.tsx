import { formatExtent } from '#lib/i18n/duration.ts';
import { layoutStrings } from '#lib/i18n/layout.ts';
import { progressStrings } from '#lib/i18n/progress.ts';
import { routeStrings } from '#lib/i18n/route.ts';
import { getKind } from '#lib/progress/records.ts';
import { getLessonPath, getRouteQuery } from '#lib/routes.ts';
import type { PageRoute } from '#lib/site-data.ts';
import { AchievedCount, DoneBox, UnfinishedLevels } from '../progress/marks.tsx';
import { getServerTranslator } from '../providers/server-translator.ts';
import { getServerPageUrl } from '../providers/site-metadata.ts';
import { Metric } from '../ui/metric.tsx';

const METRIC_LABELS = [
  ['done', 'lessonsDone'],
  ['answer', 'answersRight'],
  ['goal', 'goalsMet'],
] as const;

/** The end of a route's first sitting, or of the route, with the reader's results up to there. */
export function RouteMilestone({ route: { id, title, position } }: { route: PageRoute }) {
  if (!position?.milestone) return null;
  const { milestone, index, lessonCount } = position;
  const { link } = milestone;
  const t = getServerTranslator(routeStrings);
  const keysByKind = Object.groupBy(milestone.recordKeys, getKind);
  return (
    <section className="milestone" data-routes={id} aria-label={t(milestone.kind)}>
      <p className="label">{title}</p>
      <h2>{t(milestone.kind)}</h2>
      {milestone.text?.split('\n').map((paragraph) => paragraph && <p key={paragraph}>{paragraph}</p>)}
      {link && (
        <p>
          <a href={getServerPageUrl(link.path) + (link.anchor ? `#${link.anchor}` : '')}>{link.title}</a>
        </p>
      )}
      <div>
        <DoneBox label={t('markDone')} />
      </div>
      <div className="figures">
        {METRIC_LABELS.map(
          ([kind, label]) =>
            keysByKind[kind] && (
              <Metric key={kind} value={<AchievedCount recordKeys={keysByKind[kind]} />}>
                {getServerTranslator(progressStrings)(label)}
              </Metric>
            ),
        )}
      </div>
      <UnfinishedLevels label={t('unfinishedLevels')} levels={milestone.levels} />
      {milestone.kind === 'ending' && milestone.suggestedLessons.length > 0 && (
        <>
          <p>{t('suggestions')}</p>
          <ul>
            {milestone.suggestedLessons.map((lesson) => (
              <li key={lesson.slug}>
                <a href={getServerPageUrl(getLessonPath(lesson.slug)) + getRouteQuery('')}>{lesson.title}</a>
              </li>
            ))}
          </ul>
        </>
      )}
      <p>
        {milestone.kind === 'firstSitting' &&
          `${formatExtent(t, 'remaining', lessonCount - index - 1, milestone.remainingMinutes)} `}
        <a href={getServerPageUrl('/progress/')}>{getServerTranslator(layoutStrings)('progress')}</a>
      </p>
    </section>
  );
}
