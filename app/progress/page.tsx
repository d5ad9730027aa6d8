import type { Metadata } from 'next';
import { SaveCourse } from '#components/offline/save-course.tsx';
import { Results } from '#components/progress/results.tsx';
import { Transfer } from '#components/progress/transfer.tsx';
import { Page } from '#components/layout/page.tsx';
import { getServerTranslator } from '#components/providers/server-translator.ts';
import { readPageData } from '#components/providers/site-metadata.ts';
import { progressStrings } from '#lib/i18n/progress.ts';
import { layoutStrings } from '#lib/i18n/layout.ts';

export function generateMetadata(): Metadata {
  return {
    title: getServerTranslator(layoutStrings)('progress'),
    description: getServerTranslator(progressStrings)('lead'),
  };
}

export default function Progress() {
  const lessons = readPageData('outline').modules.flatMap((module) => module.lessons);
  return (
    <Page path="/progress/">
      <div className="prose narrow">
        <h1>{getServerTranslator(layoutStrings)('progress')}</h1>
        <p className="lead">{getServerTranslator(progressStrings)('lead')}</p>
        <Results lessons={lessons.map(({ slug, title, tasks }) => ({ slug, title, tasks }))} />
        <Transfer />
        <SaveCourse />
      </div>
    </Page>
  );
}
