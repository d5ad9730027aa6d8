import type { Metadata } from 'next';
import type { CSSProperties, ReactNode } from 'react';
import { CourseProvider } from '#components/providers/course-provider.tsx';
import { EarlyScript } from '#components/layout/pre-hydration-script.tsx';
import { RightToLeftStyles } from '#components/layout/right-to-left-styles.tsx';
import { withBasePath } from '#lib/routes.ts';
import { listLanguageSegments, readSiteData, selectLanguage, type RouteProps } from '../read-site-data.ts';
import '../styles.css';

export const generateStaticParams = () => listLanguageSegments().map((language) => ({ language }));

export async function generateMetadata({ params }: RouteProps): Promise<Metadata> {
  await selectLanguage(params);
  const { title, description, logo = '/icon.svg' } = readSiteData('siteMetadata');
  return { title: { default: title, template: `%s · ${title}` }, description, icons: withBasePath(logo) };
}

export default async function Layout({ children, params }: RouteProps & { children: ReactNode }) {
  await selectLanguage(params);
  const { id, locale, accent, languages } = readSiteData('siteMetadata');
  const direction = languages.find(({ language }) => language === locale.language)?.direction;
  // A static import would put it in the built site's bundle.
  const development =
    process.env.NODE_ENV === 'development' ? await import('#components/layout/live-reload.tsx') : undefined;
  return (
    <html
      lang={locale.language}
      dir={direction}
      style={{ '--brand': accent } as CSSProperties}
      suppressHydrationWarning
    >
      <head>
        <EarlyScript />
        {languages.some((language) => language.direction === 'rtl') && <RightToLeftStyles />}
      </head>
      <body>
        <CourseProvider id={id} locale={locale}>
          {children}
        </CourseProvider>
        {development && <development.LiveReload />}
      </body>
    </html>
  );
}
