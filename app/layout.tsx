import type { Metadata } from 'next';
import type { CSSProperties, ReactNode } from 'react';
import { CourseProvider } from '#components/providers/course-provider.tsx';
import { EarlyScript } from '#components/layout/pre-hydration-script.tsx';
import { LiveReload } from '#components/layout/lazy.tsx';
import { RightToLeftStyles } from '#components/layout/right-to-left-styles.tsx';
import { withBasePath } from '#lib/routes.ts';
import { getSiteMetadata } from '#components/providers/site-metadata.ts';
import './styles.css';

/** The app is compiled without a course, so it has no page to prerender. */
export const dynamic = 'force-dynamic';

export function generateMetadata(): Metadata {
  const { title, description, logo = '/icon.svg' } = getSiteMetadata();
  return { title: { default: title, template: `%s · ${title}` }, description, icons: withBasePath(logo) };
}

export default function Layout({ children }: { children: ReactNode }) {
  const { id, locale, accent, stylesheet, languages, isPreview } = getSiteMetadata();
  const direction = languages.find(({ language }) => language === locale.language)?.direction;
  return (
    <html
      lang={locale.language}
      dir={direction}
      style={{ '--brand': accent } as CSSProperties}
      data-preview={isPreview}
      suppressHydrationWarning
    >
      <head>
        <EarlyScript />
        {languages.some((language) => language.direction === 'rtl') && <RightToLeftStyles />}
        {stylesheet && <link rel="stylesheet" href={withBasePath(stylesheet)} />}
      </head>
      <body>
        <CourseProvider id={id} locale={locale}>
          {children}
        </CourseProvider>
        {isPreview && <LiveReload />}
      </body>
    </html>
  );
}
