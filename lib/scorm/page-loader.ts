/** Writes a page's document while it is being parsed, with the base path at which the LMS serves the package. */

import { BASE_PATH_PLACEHOLDER } from '../routes.ts';
import type { LmsSession, PageConfig } from './contract.ts';
import { findInheritedGlobal } from './inherited-global.ts';

const loaderScript = document.currentScript as HTMLScriptElement;
const configScript = loaderScript.previousElementSibling as HTMLScriptElement;
const { file, html, builtStoragePrefix, notLaunchedText }: PageConfig = JSON.parse(configScript.text);
const basePath = new URL('.', loaderScript.src).pathname.slice(0, -1);

/** Names `index.html`, since an LMS may serve no directory index, and opens another site outside the frame. */
function rewriteLink({ target }: Event) {
  const link = target instanceof Element && target.closest('a[href]');
  if (!(link instanceof HTMLAnchorElement) || !link.protocol.startsWith('http')) return;
  if (link.origin !== location.origin || !link.pathname.startsWith(`${basePath}/`)) {
    link.target = '_blank';
    return;
  }
  if (link.pathname.endsWith('/')) link.pathname += 'index.html';
  // A page in a new tab finds the session through its opener.
  if (link.target === '_blank') link.rel = 'opener';
}

function writeDocument(session: LmsSession) {
  Object.assign(globalThis, { lmsSession: session, lmsBasePath: basePath });
  for (const name of ['click', 'auxclick', 'contextmenu']) addEventListener(name, rewriteLink, true);
  if (window.frameElement?.id === 'course') session.savePageFile(file);
  // The base path changes the inline scripts' hashes, so a nonce allows the same scripts.
  const nonce = crypto.getRandomValues(new BigUint64Array(2)).join('');
  document.write(
    html
      .replace(/( 'sha256-[^']+')+/, ` 'nonce-${nonce}'`)
      .replace(/<script\b(?![^>]* src=)/g, `<script nonce="${nonce}"`)
      .replaceAll(builtStoragePrefix, () => session.storagePrefix)
      .replaceAll(BASE_PATH_PLACEHOLDER, () => basePath),
  );
}

configScript.remove();
loaderScript.remove();
const session = findInheritedGlobal<LmsSession>('lmsSession');
// Without a session the learner is unknown, so no stored work may be shown.
if (session) writeDocument(session);
else addEventListener('DOMContentLoaded', () => document.body.append(notLaunchedText));
