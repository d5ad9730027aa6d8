'use client';

import { createContext, type ReactNode } from 'react';

/** The course's lesson titles by slug. A finding links to its lesson only if the course has it. */
export const LessonTitlesContext = createContext<Record<string, string | undefined>>({});

export const LessonTitlesProvider = ({
  titles,
  children,
}: {
  titles: Record<string, string>;
  children: ReactNode;
}) => <LessonTitlesContext value={titles}>{children}</LessonTitlesContext>;
