import { scormStrings } from '#lib/i18n/scorm.ts';
import { createTranslator } from '#lib/i18n/translator.ts';
import type { LaunchConfig, PageConfig } from '#lib/scorm/contract.ts';
import { hashKey } from '#lib/scorm/suspend-data.ts';
import type { SiteMetadata } from '#lib/site-data.ts';
import { serializeScriptJson } from './relocate.ts';

export const MANIFEST_FILE = 'imsmanifest.xml';
export const LAUNCH_FILE = 'launch.html';
export const LAUNCH_SCRIPT_FILE = 'scorm-launch-page.js';
export const LOADER_SCRIPT_FILE = 'scorm-page-loader.js';
/** The limit of `<title>` in the IMS Content Packaging schema. */
const MAX_TITLE_LENGTH = 200;

const escapeXml = (text: string) =>
  text.replace(/\p{Cc}/gu, ' ').replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** Returns the SCORM 1.2 manifest of one SCO that consists of `files`. */
export function createManifest({ id, title }: Pick<SiteMetadata, 'id' | 'title'>, files: string[]) {
  const titleElement = `<title>${escapeXml([...title].slice(0, MAX_TITLE_LENGTH).join(''))}</title>`;
  return `<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="course-${hashKey(id)}" xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="organization">
    <organization identifier="organization">
      ${titleElement}
      <item identifier="item" identifierref="resource">${titleElement}</item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="resource" type="webcontent" adlcp:scormtype="sco" href="${LAUNCH_FILE}">
${files.map((file) => `      <file href="${escapeXml(encodeURI(file))}"/>`).join('\n')}
    </resource>
  </resources>
</manifest>
`;
}

export function createLaunchPage({ title, locale, languages }: SiteMetadata, config: LaunchConfig) {
  const t = createTranslator(scormStrings, locale);
  return `<!DOCTYPE html>
<html lang="${escapeXml(locale.language)}" dir="${languages[0]?.direction ?? 'ltr'}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeXml(title)}</title>
<style>
html { color-scheme: light dark; font: 0.875rem system-ui, sans-serif; }
body { display: flex; flex-direction: column; height: 100dvh; margin: 0; }
p { margin: 0; }
#notice, #alert:not(:empty) { padding: 0.5rem 1rem; border-bottom: 1px solid GrayText; }
#notice { background: light-dark(#f4f4f5, #27272a); color: light-dark(#18181b, #f4f4f5); }
#notice:not([hidden]) { display: flex; gap: 1rem; align-items: center; justify-content: space-between; }
#dismiss { flex: none; padding: 0.375rem 0.75rem; border: 1px solid GrayText; border-radius: 0.375rem; background: Canvas; color: inherit; font: inherit; cursor: pointer; }
#alert { font-weight: bold; }
iframe { flex: 1; width: 100%; border: 0; }
</style>
</head>
<body>
<p id="alert" role="alert"></p>
<p id="notice" hidden>${escapeXml(t('storageNotice'))} <button id="dismiss">${escapeXml(t('dismiss'))}</button></p>
<iframe id="course" title="${escapeXml(title)}" allow="fullscreen; clipboard-write"></iframe>
<script id="config" type="application/json">${serializeScriptJson(config)}</script>
<script src="${LAUNCH_SCRIPT_FILE}"></script>
</body>
</html>
`;
}

/** The document is unterminated, because the loader writes the rest of `<head>` and all of `<body>`. */
export function createLoaderPage(config: PageConfig) {
  const rootUrl = '../'.repeat(config.file.split('/').length - 1);
  return `<!DOCTYPE html><html><head><meta charset="utf-8"><script type="application/json">${serializeScriptJson(config)}</script><script src="${rootUrl}${LOADER_SCRIPT_FILE}"></script>`;
}
