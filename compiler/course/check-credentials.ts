import { readFileSync } from 'node:fs';
import type { Cache } from '../fs/cache.ts';
import { hashContent, decodeText } from '../fs/course-directory.ts';
import type { CourseResources } from '../resources/course-resources.ts';
import type { PublishedSource } from './publication.ts';

async function scanFile(file: string, bytes: Uint8Array) {
  const text = decodeText(bytes);
  if (text === undefined) return [];
  const { findCredentials } = await import('../secrets/credentials.ts');
  return (await findCredentials(text, file)).map(({ start, end, kind, name }) => {
    const precedingLines = text.slice(0, start).split('\n');
    return {
      start,
      end,
      kind,
      name,
      line: precedingLines.length,
      column: (precedingLines.at(-1)?.length ?? 0) + 1,
    };
  });
}

/** Returns whether `code` contains a part of `secret`. Compilation escapes punctuation, so only words are compared. */
function containsSecret(code: string, secret: string): boolean {
  const [longestWord = ''] = secret.split(/\W+/).toSorted((a, b) => b.length - a.length);
  return code.includes(longestWord);
}

/** Reports each credential in `sources`, except those whose variable name or file path is in `allowedNames`. */
export async function checkCredentials(
  sources: PublishedSource[],
  allowedNames: string[],
  { directory, diagnostics }: CourseResources,
  cache: Cache,
) {
  const allowed = new Set(
    allowedNames.map((name) => name.replaceAll('\\', '/').replace(/^\.\//, '').normalize('NFC')),
  );
  for (const { file, containingCode } of sources) {
    if (allowed.has(file.normalize('NFC')) || directory.getEntryType(file) !== 'file') continue;
    const bytes = readFileSync(directory.toAbsolutePath(file));
    const credentials = await cache.getOrCompute(`credentials ${file}`, hashContent(bytes), () =>
      scanFile(file, bytes),
    );
    for (const { start, end, kind, name, line, column } of credentials) {
      if (name !== undefined && allowed.has(name)) continue;
      if (
        containingCode !== undefined &&
        !containsSecret(containingCode, decodeText(bytes)?.slice(start, end) ?? '')
      )
        continue;
      diagnostics.add({
        ...{ file, line, column, severity: 'error', containsSecret: true },
        message: `A credential (${kind}${name ? ` in ${name}` : ''}) would be published.`,
        hint: `Remove it, or add its file to .gitignore. If it is fake, list "${name ?? file}" under "allowSecrets" in course.yaml.`,
      });
    }
  }
}
