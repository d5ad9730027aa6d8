import type { LessonPage } from '#lib/site-data.ts';
import { getLessonPath } from '#lib/routes.ts';
import { layoutStrings } from '#lib/i18n/layout.ts';
import { CompletionIndicator } from '../progress/marks.tsx';
import { getServerPageUrl, getSiteMetadata } from '../providers/site-metadata.ts';
import { getServerTranslator } from '../providers/server-translator.ts';

/** Deeper modules are not indented further, so that their titles have room. */
const MAX_INDENT_DEPTH = 3;

export function Sidebar({ page }: { page: LessonPage }) {
  const t = getServerTranslator(layoutStrings);
  return (
    <>
      <nav aria-label={t('course')}>
        {page.sidebarModules.map(({ title, depth, lessons }, index) => (
          <div
            key={index}
            style={
              depth > 0 ? { marginInlineStart: `${Math.min(depth, MAX_INDENT_DEPTH) * 0.75}rem` } : undefined
            }
          >
            {title && <p className="label">{title}</p>}
            {lessons.length > 0 && (
              <ol className="line">
                {lessons.map(({ slug, title: name }, lessonIndex) => (
                  <li key={lessonIndex}>
                    <a
                      href={getServerPageUrl(getLessonPath(slug))}
                      {...(slug === page.slug && { 'aria-current': 'page' })}
                    >
                      <CompletionIndicator slug={slug} />
                      {name}
                    </a>
                  </li>
                ))}
              </ol>
            )}
          </div>
        ))}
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
