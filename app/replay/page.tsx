import type { Metadata } from 'next';
import { Replay } from '#components/replay/replay.tsx';
import { LessonTitlesProvider } from '#components/replay/lesson-titles.tsx';
import { Page } from '#components/layout/page.tsx';
import { getServerTranslator } from '#components/providers/server-translator.ts';
import { readPageData } from '#components/providers/site-metadata.ts';
import { replayStrings } from '#lib/i18n/replay.ts';
import { layoutStrings } from '#lib/i18n/layout.ts';

export function generateMetadata(): Metadata {
  return {
    title: getServerTranslator(layoutStrings)('replay'),
    description: getServerTranslator(replayStrings)('lead'),
  };
}

export default function ReplayPage() {
  const { modules, sampleLogPath } = readPageData('outline');
  const lessons = modules.flatMap((module) => module.lessons);
  return (
    <Page path="/replay/">
      <div className="stack">
        <h1>{getServerTranslator(layoutStrings)('replay')}</h1>
        <p className="lead">{getServerTranslator(replayStrings)('lead')}</p>
      </div>
      <LessonTitlesProvider titles={Object.fromEntries(lessons.map(({ slug, title }) => [slug, title]))}>
        <Replay sample={sampleLogPath} />
      </LessonTitlesProvider>
    </Page>
  );
}
