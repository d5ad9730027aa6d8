import type { Metadata } from 'next';
import { Page } from '#components/layout/page.tsx';
import { Playground } from '#components/playground/playground.tsx';
import { getServerTranslator } from '#components/providers/server-translator.ts';
import { readPageData } from '#components/providers/site-metadata.ts';
import { LessonTitlesProvider } from '#components/replay/lesson-titles.tsx';
import { playgroundStrings } from '#lib/i18n/playground.ts';

export function generateMetadata(): Metadata {
  const t = getServerTranslator(playgroundStrings);
  return { title: t('title'), description: t('lead') };
}

export default function PlaygroundPage() {
  const t = getServerTranslator(playgroundStrings);
  const lessons = readPageData('outline').modules.flatMap((module) => module.lessons);
  return (
    <Page path="/playground/">
      <div className="stack">
        <h1>{t('title')}</h1>
        <p className="lead">{t('lead')}</p>
      </div>
      <LessonTitlesProvider titles={Object.fromEntries(lessons.map(({ slug, title }) => [slug, title]))}>
        <Playground {...readPageData('playground')} />
      </LessonTitlesProvider>
    </Page>
  );
}
