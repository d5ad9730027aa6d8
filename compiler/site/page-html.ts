import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { injectContentSecurityPolicy } from './csp.ts';
import { minifyPreHydrationScript } from './inline-script.ts';
import { inlineStylesheets, inlineViewStylesheets } from './inline-styles.ts';

/** Returns a function that turns a page of Next's export, whose files are `exportedFiles`, into the published page. */
export function createPageTransformer(
  exportDirectory: string,
  exportedFiles: string[],
  basePath: string,
  origins: string[],
) {
  const readFile = (file: string) => readFileSync(join(exportDirectory, file), 'utf8');
  const stylesheets = new Map(
    exportedFiles
      .filter((file) => file.startsWith('_next/') && file.endsWith('.css'))
      .map((file) => [file, readFile(file)]),
  );
  return (sitePath: string, html: string) => {
    const styledHtml = inlineStylesheets(minifyPreHydrationScript(html), (file) =>
      stylesheets.getOrInsertComputed(file, readFile),
    );
    return injectContentSecurityPolicy(
      sitePath,
      inlineViewStylesheets(styledHtml, stylesheets, basePath),
      origins,
    );
  };
}
