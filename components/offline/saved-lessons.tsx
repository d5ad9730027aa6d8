'use client';

import { withBasePath } from '#lib/routes.ts';
import { useCachedPaths } from './use-cached-paths.ts';

interface SavedLessonsProps {
  heading: string;
  lessons: { path: string; title: string }[];
}

/** Links to those of `lessons` that are cached. */
export function SavedLessons({ heading, lessons }: SavedLessonsProps) {
  const cachedPaths = useCachedPaths(lessons.map(({ path }) => path));
  if (!cachedPaths?.length) return null;
  return (
    <>
      <h2>{heading}</h2>
      <ul>
        {lessons
          .filter(({ path }) => cachedPaths.includes(path))
          .map(({ path, title }) => (
            <li key={path}>
              <a href={withBasePath(path)}>{title}</a>
            </li>
          ))}
      </ul>
    </>
  );
}
