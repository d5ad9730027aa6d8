import type { LessonLink, LessonPage, PageRoute } from '#lib/site-data.ts';
import { getLessonPath } from '#lib/routes.ts';
import { layoutStrings } from '#lib/i18n/layout.ts';
import { routeStrings } from '#lib/i18n/route.ts';
import { CompletionIndicator } from '../progress/marks.tsx';
import { getServerPageUrl, getSiteMetadata } from '../providers/site-metadata.ts';
import { getServerTranslator } from '../providers/server-translator.ts';
import { WHOLE_COURSE } from './route-bar.tsx';

/** Deeper modules are not indented further, so that their titles have room. */
const MAX_INDENT_DEPTH = 3;

function LessonList({ lessons, currentSlug }: { lessons: LessonLink[]; currentSlug: string }) {
  return (
    <ol className="line">
      {lessons.map(({ slug, title }) => (
        <li key={slug}>
          <a
            href={getServerPageUrl(getLessonPath(slug))}
            {...(slug === currentSlug && { 'aria-current': 'page' })}
          >
            <CompletionIndicator slug={slug} />
            {title}
          </a>
        </li>
      ))}
    </ol>
  );
}

/** If the sidebar omits lessons of the route, gives the range that it lists and links to the complete list. */
function SidebarRange({
  position: { index, lessonCount, sidebarLessons },
  currentSlug,
}: {
  position: NonNullable<PageRoute['position']>;
  currentSlug: string;
}) {
  if (sidebarLessons.length === lessonCount) return null;
  const startIndex = index - sidebarLessons.findIndex(({ slug }) => slug === currentSlug);
  const range = { first: startIndex + 1, last: startIndex + sidebarLessons.length, total: lessonCount };
  return (
    <p className="more">
      <a href={getServerPageUrl('/progress/')}>{getServerTranslator(routeStrings)('sidebarRange', range)}</a>
    </p>
  );
}

export function Sidebar({ page }: { page: LessonPage }) {
  const t = getServerTranslator(layoutStrings);
  const otherRouteIds = page.routes.filter(({ position }) => !position).map(({ id }) => id);
  return (
    <>
      <nav aria-label={t('course')}>
        <div data-routes={[WHOLE_COURSE, ...otherRouteIds].join(' ')}>
          {page.sidebarModules.map(({ title, depth, lessons }, index) => (
            <div
              key={index}
              style={
                depth > 0
                  ? { marginInlineStart: `${Math.min(depth, MAX_INDENT_DEPTH) * 0.75}rem` }
                  : undefined
              }
            >
              {title && <p className="label">{title}</p>}
              {lessons.length > 0 && <LessonList lessons={lessons} currentSlug={page.slug} />}
            </div>
          ))}
        </div>
        {page.routes.map(
          ({ id, title, position }) =>
            position && (
              <div key={id} data-routes={id}>
                <p className="label">{title}</p>
                <LessonList lessons={position.sidebarLessons} currentSlug={page.slug} />
                <SidebarRange position={position} currentSlug={page.slug} />
              </div>
            ),
        )}
        <p className="more">
          <a href={getServerPageUrl('/')}>{t('outline')}</a>
          {getSiteMetadata().hasGlossary && <a href={getServerPageUrl('/glossary/')}>{t('glossary')}</a>}
          <a href={getServerPageUrl('/progress/')}>{t('progress')}</a>
        </p>
      </nav>
      {page.headings.length > 0 && (
        <nav className="contents" aria-label={t('contents')}>
          <p className="label">{t('contents')}</p>
          {page.headings.map(({ id, text, depth }) => (
            <a key={id} href={`#${id}`} data-depth={depth}>
              {text}
            </a>
          ))}
        </nav>
      )}
    </>
  );
}
