import type { ReactNode } from 'react';
// Each language's layout renders these. Imported here, they share a chunk with Next's own components.
import '#components/layout/pre-hydration-script.tsx';
import '#components/providers/course-provider.tsx';

/** `[language]/layout.tsx` renders the document, because `<html>` needs the language. */
export default function RootLayout({ children }: { children: ReactNode }) {
  return children;
}
