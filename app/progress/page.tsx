import type { Metadata } from 'next';
import { SaveCourse } from '#components/offline/save-course.tsx';
import { OtherVersions } from '#components/progress/other-versions.tsx';
import { RouteMenu, RouteVisibility, WHOLE_COURSE } from '#components/layout/route-bar.tsx';
import { Results } from '#components/progress/results.tsx';
import { Transfer } from '#components/progress/transfer.tsx';
import { Page } from '#components/layout/page.tsx';
import { getServerTranslator } from '#components/providers/server-translator.ts';
import { readPageData } from '#components/providers/site-metadata.ts';
import { selectRouteLessons } from '#lib/progress/summary.ts';
import { progressStrings } from '#lib/i18n/progress.ts';
import { layoutStrings } from '#lib/i18n/layout.ts';

export function generateMetadata(): Metadata {
  return {
    title: getServerTranslator(layoutStrings)('progress'),
    description: getServerTranslator(progressStrings)('lead'),
  };
}

export default function Progress() {
  const { modules, routes } = readPageData('outline');
  const lessons = selectRouteLessons(modules.flatMap((module) => module.lessons));
  return (
    <Page path="/progress/">
      <RouteVisibility routes={routes} />
      <div className="prose narrow">
        <h1>{getServerTranslator(layoutStrings)('progress')}</h1>
        <p className="lead">{getServerTranslator(progressStrings)('lead')}</p>
        <RouteMenu routes={routes} />
        {[undefined, ...routes].map((route) => (
          <div key={route?.id ?? ''} className="prose" data-routes={route?.id ?? WHOLE_COURSE}>
            <Results lessons={selectRouteLessons(lessons, route)} />
          </div>
        ))}
        <OtherVersions lessons={lessons} />
        <Transfer />
        <SaveCourse />
      </div>
    </Page>
  );
}
