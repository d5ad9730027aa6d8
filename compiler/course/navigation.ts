import { getRecordKey } from '#lib/progress/records.ts';
import type { LessonEntry, LessonLink, Milestone, PageRoute } from '#lib/site-data.ts';
import { sumMinutes, type ResolvedRoute } from './routes.ts';

/** Bounds the sidebar, so that page size does not grow with the course. */
export const MAX_SIDEBAR_LESSONS = 20;
const MAX_SUGGESTED_LESSONS = 5;

export const createLink = ({ slug, title }: LessonLink): LessonLink => ({ slug, title });

/** Returns the items near `lessons[index]` that its sidebar lists. */
export function sliceSidebarWindow<Lesson>(lessons: Lesson[], index: number) {
  const start = Math.max(0, Math.min(index - MAX_SIDEBAR_LESSONS / 2, lessons.length - MAX_SIDEBAR_LESSONS));
  return lessons.slice(start, start + MAX_SIDEBAR_LESSONS);
}

const listMilestoneRecords = (lessons: LessonEntry[]) => ({
  recordKeys: lessons.flatMap(({ slug, tasks }) => [
    getRecordKey('done', slug),
    ...tasks.map(({ kind, id }) => getRecordKey(kind, slug, id)),
  ]),
  levels: lessons.flatMap(({ slug, tasks }) =>
    tasks
      .filter(({ isLevel }) => isLevel)
      .map(({ kind, id, anchor, label }) => ({
        key: getRecordKey(kind, slug, id),
        slug,
        anchor,
        title: label,
      })),
  ),
});

function createMilestone(route: ResolvedRoute, index: number, entries: LessonEntry[]): Milestone | undefined {
  const { lessons, indexesBySlug, firstSitting, ending, endingLink } = route;
  if (index === lessons.length - 1) {
    const omittedLessons = entries.filter(({ slug }) => !indexesBySlug.has(slug));
    return {
      kind: 'ending',
      text: ending,
      link: endingLink && { title: endingLink.title, path: endingLink.path, anchor: endingLink.anchor },
      ...listMilestoneRecords(lessons),
      suggestedLessons: omittedLessons.slice(0, MAX_SUGGESTED_LESSONS).map(createLink),
    };
  }
  if (!firstSitting || firstSitting.lastLesson !== lessons[index]?.slug) return undefined;
  return {
    kind: 'firstSitting',
    text: firstSitting.text,
    ...listMilestoneRecords(lessons.slice(0, index + 1)),
    remainingMinutes: sumMinutes(lessons.slice(index + 1)),
  };
}

/** Returns what the page of `slug` shows to a reader on `route`. `entries` are all the lessons of the course. */
export function createPageRoute(route: ResolvedRoute, slug: string, entries: LessonEntry[]): PageRoute {
  const { id, title, lessons, indexesBySlug } = route;
  const pageRoute = { id, title, firstSlug: lessons[0]?.slug ?? slug };
  const index = indexesBySlug.get(slug);
  if (index === undefined) return pageRoute;
  const [previous, next] = [lessons[index - 1], lessons[index + 1]];
  return {
    ...pageRoute,
    position: {
      index,
      lessonCount: lessons.length,
      sidebarLessons: sliceSidebarWindow(lessons, index).map(createLink),
      previous: previous && createLink(previous),
      next: next && createLink(next),
      milestone: createMilestone(route, index, entries),
    },
  };
}
