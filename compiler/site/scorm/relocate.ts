/** Makes files that were built with `BASE_PATH_PLACEHOLDER` as their base path work at any path. */

import { posix } from 'node:path';
import { BASE_PATH_PLACEHOLDER } from '#lib/routes.ts';

const PAYLOAD_CHUNK = /(?<=self\.__next_f\.push\(\[1,)".*?"(?=\]\)<\/script>)/g;
const STRING_LITERAL = new RegExp(`(["'\`])${BASE_PATH_PLACEHOLDER}([^"'\`\\\\]*)\\1`, 'g');
const FRAME_DIRECTORY_URL = new RegExp(
  `(<iframe\\b[^>]* src="${BASE_PATH_PLACEHOLDER}[^"?#]*/)(?=["?#])`,
  'g',
);

/** Returns JSON that is safe inside a `<script>` element. */
export const serializeScriptJson = (value: unknown) => JSON.stringify(value).replaceAll('<', '\\u003c');

/** Rewrites the length-prefixed text rows of React's `payload` as JSON rows, whose length may change. */
export function convertTextRows(payload: string): string {
  const bytes = Buffer.from(payload);
  const rows: string[] = [];
  for (let offset = 0, end = 0; offset < bytes.length; offset = end) {
    const [header, id, hexLength = ''] =
      /^(\w+):T(\w+),/.exec(bytes.toString('latin1', offset, offset + 32)) ?? [];
    const start = offset + (header?.length ?? 0);
    end = header ? start + parseInt(hexLength, 16) : bytes.indexOf('\n', offset) + 1 || bytes.length;
    const text = bytes.toString('utf8', start, end);
    // In a JSON row, a leading "$" marks a reference unless it is doubled.
    rows.push(header ? `${id}:${JSON.stringify(text.startsWith('$') ? `$${text}` : text)}\n` : text);
  }
  return rows.join('');
}

/** Prepares a published page for `lib/scorm/page-loader.ts`, which replaces the placeholder. */
export const relocatePage = (html: string) =>
  html
    .replace(PAYLOAD_CHUNK, (json) => serializeScriptJson(convertTextRows(JSON.parse(json))))
    .replace(/<script type="speculationrules">[^<]*/, '<script type="speculationrules">{}')
    .replace(FRAME_DIRECTORY_URL, '$1index.html');

/** Removes the placeholder from a file that is not a page. Throws if it occurs where it cannot be replaced. */
export function relocateFile(file: string, content: string | Uint8Array) {
  const bytes = Buffer.from(content);
  if (!bytes.includes(BASE_PATH_PLACEHOLDER)) return content;
  const text = file.endsWith('.css')
    ? bytes
        .toString()
        .replaceAll(BASE_PATH_PLACEHOLDER, posix.relative(posix.dirname(`/${file}`), '/') || '.')
    : bytes.toString().replace(STRING_LITERAL, '(globalThis.lmsBasePath+$1$2$1)');
  if (!/\.(css|js)$/.test(file) || text.includes(BASE_PATH_PLACEHOLDER))
    throw new Error(
      `Expected the base path in ${file} to be in a CSS URL or at the start of a string literal.`,
    );
  return text;
}
