import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import type { DiagnosticCollector } from '../diagnostics/diagnostics.ts';
import { hashContent, type CourseDirectory } from '../fs/course-directory.ts';
import type { LessonMetadata } from '../lesson/context.ts';
import { DependencyTracker } from '../lesson/dependency-tracker.ts';
import type { LanguageSettings, readSettings } from '../resources/settings.ts';
import type { YamlFile } from '../yaml/yaml-file.ts';
import type { RegisterAsset } from './share-image.ts';

type SettingsFile = ReturnType<typeof readSettings>;

const FONT_ROLES = {
  body: { variable: '--sans', fallback: 'sans-serif' },
  headings: { variable: '--serif', fallback: 'serif' },
  code: { variable: '--mono', fallback: 'monospace' },
};
/** The first four bytes of WOFF2, WOFF, OpenType and TrueType files. */
const FONT_SIGNATURES = ['wOF2', 'wOFF', 'OTTO', 'true', '\0\u0001\0\0'];

function createFontRules(
  fonts: SettingsFile['settings']['fonts'],
  yaml: YamlFile,
  registerAsset: RegisterAsset,
) {
  const rules = fonts.map(({ role, file, weight, style }, index) => {
    const asset = registerAsset(file, yaml.getLocation(['fonts', index, 'file']));
    if (!asset) return '';
    if (!FONT_SIGNATURES.includes(String.fromCharCode(...asset.bytes.subarray(0, 4))))
      yaml.addError(
        ['fonts', index, 'file'],
        `"${file}" is not a WOFF2, WOFF, TTF or OTF font.`,
        'Use a font file in one of these formats.',
      );
    const { variable, fallback } = FONT_ROLES[role];
    return (
      `@font-face{font-family:course-${role};src:url("${posix.basename(asset.path)}");` +
      `font-weight:${weight};font-style:${style};font-display:swap}:root{${variable}:course-${role},${fallback}}`
    );
  });
  return rules.join('');
}

/** Adds `stylesheet` and `fonts` to `assets` as one CSS file. Returns its site path and source files, if it has content. */
export async function compileCourseStylesheet(
  { settings: { stylesheet, fonts, origins }, yaml }: SettingsFile,
  registerAsset: RegisterAsset,
  {
    directory,
    diagnostics,
    assets,
  }: { directory: CourseDirectory; diagnostics: DiagnosticCollector; assets: LessonMetadata['assets'] },
) {
  if (!yaml) return undefined;
  const dependencyTracker = new DependencyTracker(directory, new Map());
  const context = { directory, diagnostics, dependencyTracker, origins, metadata: { assets } };
  // Imported lazily, because a fully cached course without a stylesheet does not need esbuild.
  const css =
    stylesheet &&
    (await (
      await import('../lesson/css.ts')
    ).bundleStylesheet(stylesheet, '.', yaml.getLocation(['stylesheet']), context));
  // A remote @import is valid only before other rules, so the font rules are last.
  const text = (css ?? '') + createFontRules(fonts, yaml, registerAsset);
  if (!text) return undefined;
  const name = `${hashContent(text)}.css`;
  assets[name] = { text };
  const sources = dependencyTracker.dependencies
    .filter(([kind, file]) => kind === 'fingerprint' && !file.split('/').includes('node_modules'))
    .map(([, file]) => ({ file, containingCode: text }));
  return { path: `/assets/${name}`, sources };
}

/** Returns the footer links that refer to a page of the site, for validation. */
export function listFooterPageLinks({
  settings,
  yaml,
}: { settings?: LanguageSettings; yaml?: YamlFile } = {}): LessonMetadata['links'] {
  return (settings?.footerLinks ?? []).flatMap(({ url }, index) => {
    if (!yaml || !url.startsWith('/')) return [];
    const [path = '', anchor] = url.split('#').map((part) => unescape(part).normalize('NFC'));
    return {
      path: path.replace(/\/?$/, '/'),
      anchor,
      location: yaml.getLocation(['footerLinks', index, 'url']),
    };
  });
}
