'use client';

import { findResumeLesson, findRouteResumeLesson, isLessonDone } from '#lib/progress/route.ts';
import { ROUTE_KEY } from '#lib/progress/records.ts';
import type { LessonLink, Route } from '#lib/site-data.ts';
import { getLessonPath, getRouteQuery } from '#lib/routes.ts';
import { routeStrings } from '#lib/i18n/route.ts';
import { clientLayoutStrings } from '#lib/i18n/layout-client.ts';
import { usePageUrl, useTranslator } from '../providers/course-provider.tsx';
import { useProgress } from '../providers/progress-provider.tsx';
import { Icon } from '../ui/icon.tsx';

type RouteLessons = Pick<Route, 'id' | 'lessons'>;

interface ContinueProps {
  lessons: LessonLink[];
  /** The text that gives the number of lessons and their duration. */
  extent: string;
  routes?: (RouteLessons & { extent: string })[];
}

/** Starts or continues the chosen one of `routes`, or else the whole course, whose lessons are `lessons`. */
export function Continue({ lessons, extent, routes = [] }: ContinueProps) {
  const getUrl = usePageUrl();
  const t = useTranslator(clientLayoutStrings);
  const store = useProgress();
  const route = routes.find(({ id }) => id === store?.get(ROUTE_KEY)?.value.id);
  const resumeLesson = route ? findRouteResumeLesson(store, route.lessons) : findResumeLesson(store, lessons);
  const target = resumeLesson ?? (route?.lessons ?? lessons)[0];
  return (
    target && (
      <>
        <a className="button primary large" href={getUrl(getLessonPath(target.slug))}>
          {resumeLesson ? t('resume', { title: target.title }) : t('start')} <Icon name="next" />
        </a>
        <small>{route?.extent ?? extent}</small>
      </>
    )
  );
}

/** Starts or continues `route`, and shows its progress. The lesson that the link opens saves the choice. */
export function RouteStart({ route: { id, lessons } }: { route: RouteLessons }) {
  const getUrl = usePageUrl();
  const t = useTranslator(routeStrings);
  const store = useProgress();
  const isChosen = store?.get(ROUTE_KEY)?.value.id === id;
  const doneCount = lessons.filter(({ slug }) => isLessonDone(store, slug)).length;
  const target = findRouteResumeLesson(store, lessons) ?? lessons[0];
  if (!target) return null;
  return (
    <div className="actions route-start">
      <a
        className={isChosen ? 'button primary' : 'button'}
        href={getUrl(getLessonPath(target.slug)) + getRouteQuery(id)}
      >
        {isChosen ? t('resume', { title: target.title }) : t('start')} <Icon name="next" />
      </a>
      {(isChosen || doneCount > 0) && (
        <small>{t('doneCount', { n: doneCount, total: lessons.length })}</small>
      )}
    </div>
  );
}
