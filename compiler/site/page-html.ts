import { BASE_PATH_PLACEHOLDER } from '#lib/routes.ts';
import { injectContentSecurityPolicy } from './csp.ts';
import { inlineStylesheets, inlineViewStylesheets } from './inline-styles.ts';

const PAYLOAD_SCRIPT = /<script>self\.__next_f\.push\(\[(\d),(".*?")\]\)<\/script>/g;
const PAYLOAD_START_SCRIPT = '(self.__next_f=self.__next_f||[]).push([0])';
const TEXT_CHUNK_TYPE = '1';
const DOCUMENT_END = '</body></html>';

/**
 * Separates a document that Next rendered into its markup and React's payload, and sets the base path in both. The
 * payload is joined first, because Next can split it anywhere. The placeholder occurs only in its JSON rows, which have
 * no length prefix.
 */
export function splitDocument(html: string, basePath: string) {
  const chunks: Buffer[] = [];
  const markup = html
    .replace(`<script>${PAYLOAD_START_SCRIPT}</script>`, '')
    .replace(PAYLOAD_SCRIPT, (_script, type, json) => {
      chunks.push(Buffer.from(JSON.parse(json), type === TEXT_CHUNK_TYPE ? 'utf8' : 'base64'));
      return '';
    });
  if (chunks.length === 0 || markup.includes('<script>(self.__next_f') || !markup.endsWith(DOCUMENT_END))
    throw new Error('Expected a whole document with its payload in self.__next_f.push() scripts.');
  if (markup.includes('<template id="B:'))
    throw new Error('Expected a document with no streamed Suspense boundary.');
  const setBasePath = (text: string) => text.replaceAll(BASE_PATH_PLACEHOLDER, basePath);
  return { markup: setBasePath(markup), payload: setBasePath(Buffer.concat(chunks).toString()) };
}

/** Puts the payload in one script, after the content: each script adds a hash of 35 incompressible bytes to the policy. */
export function joinDocument({ markup, payload }: ReturnType<typeof splitDocument>) {
  const json = JSON.stringify(payload).replaceAll('<', '\\u003c');
  return `${markup.slice(0, -DOCUMENT_END.length)}<script>${PAYLOAD_START_SCRIPT};self.__next_f.push([1,${json}])</script>${DOCUMENT_END}`;
}

/** Turns a document that Next rendered into the published page. `stylesheets` has the app's CSS by site path. */
export function createPublishedPage(
  html: string,
  stylesheets: Map<string, string>,
  basePath: string,
  origins: string[],
  connectsToModels = false,
) {
  const { markup, payload } = splitDocument(html, basePath);
  const styledMarkup = inlineViewStylesheets(inlineStylesheets(markup, stylesheets), stylesheets, basePath);
  return injectContentSecurityPolicy(
    joinDocument({ markup: styledMarkup, payload }),
    origins,
    connectsToModels,
  );
}
