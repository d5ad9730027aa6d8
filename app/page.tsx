import { SaveCourse } from '#components/offline/save-course.tsx';
import { Continue } from '#components/progress/continue.tsx';
import { Page } from '#components/layout/page.tsx';
import { CourseOutline } from '#components/layout/outline.tsx';
import { CourseRoutes } from '#components/layout/routes.tsx';
import { HomeRun } from '#components/layout/home-run.tsx';
import { HomeShowcase } from '#components/layout/home-showcase.tsx';
import { ShareTags } from '#components/layout/share-tags.tsx';
import { getServerTranslator } from '#components/providers/server-translator.ts';
import { getSiteMetadata, readPageData } from '#components/providers/site-metadata.ts';
import { formatExtent } from '#lib/i18n/duration.ts';
import { layoutStrings } from '#lib/i18n/layout.ts';
import '#components/layout/home.css';
import '#components/layout/home-showcase.css';

export default function Home() {
  const t = getServerTranslator(layoutStrings);
  const { title, description } = getSiteMetadata();
  const { tagline, modules, showcase, homeRun, routes } = readPageData('outline');
  const lessons = modules.flatMap((module) => module.lessons);
  return (
    <Page path="/">
      <ShareTags path="/" title={tagline ? `${title}: ${tagline}` : title} />
      <div className={showcase.length > 0 ? 'hero with-showcase' : homeRun ? 'hero with-run' : 'hero'}>
        <div className="stack">
          <h1>{tagline ?? title}</h1>
          {description && <p className="lead">{description}</p>}
          <div className="actions">
            <Continue
              lessons={lessons.map((lesson) => ({ slug: lesson.slug, title: lesson.title }))}
              extent={formatExtent(
                t,
                'extent',
                lessons.length,
                lessons.reduce((sum, { minutes }) => sum + minutes, 0),
              )}
              routes={routes.map((route) => ({
                id: route.id,
                lessons: route.lessons,
                extent: formatExtent(t, 'extent', route.lessons.length, route.minutes),
              }))}
            />
          </div>
        </div>
        {showcase.length > 0 ? <HomeShowcase items={showcase} /> : homeRun && <HomeRun run={homeRun} />}
      </div>
      <CourseRoutes routes={routes} />
      <CourseOutline modules={modules} routes={routes} />
      <SaveCourse />
    </Page>
  );
}
