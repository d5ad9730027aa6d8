import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { build, type OnResolveArgs, type OnResolveResult, type Plugin } from 'esbuild';
import { DiagnosticCollector, type SourceLocation } from '../diagnostics/diagnostics.ts';
import { BYTES_PER_MB } from '../fs/course-directory.ts';
import { getAssetName, MAX_ASSET_BYTES } from './asset.ts';
import {
  createImportTrackingPlugin,
  isBuildFailure,
  reportBuildFailure,
  type BundleContext,
} from './bundling.ts';

const MAX_STYLESHEET_BYTES = 2 * BYTES_PER_MB;
const GOOGLE_FONTS_ORIGINS = ['https://fonts.googleapis.com', 'https://fonts.gstatic.com'];

const isPackageFile = (file: string) => file.split('/').includes('node_modules');
const createFailure = (text: string, hint: string) => ({ errors: [{ text, detail: { hint } }] });

/** Converts the diagnostics to errors without a location, which esbuild reports at the referring rule. */
const convertDiagnostics = ({ errors }: DiagnosticCollector) => ({
  errors: errors.map(({ message, hint }) => ({ text: message.slice(0, -1), detail: { hint } })),
});

/** Rejects a remote URL that the Content-Security-Policy blocks. Only images may load from any https origin. */
function resolveRemoteUrl(
  { path, kind, importer }: OnResolveArgs,
  { origins }: BundleContext,
): OnResolveResult {
  const url = URL.parse(path, 'https://localhost');
  if (!url?.protocol.startsWith('http'))
    return createFailure(
      `"${path}" is not a URL that a page can load`,
      'Write a path relative to the stylesheet.',
    );
  const fontFaces =
    kind === 'url-token' ? readFileSync(importer, 'utf8').match(/@font-face\s*\{[^}]*/gi) : [];
  const isFont = fontFaces?.some((rule) => rule.includes(path));
  const type = kind === 'url-token' ? (isFont ? 'font' : 'image') : 'stylesheet';
  // A Google Fonts stylesheet loads its fonts from a second origin.
  const requiredOrigins = url.origin === GOOGLE_FONTS_ORIGINS[0] ? GOOGLE_FONTS_ORIGINS : [url.origin];
  const blockedOrigins = requiredOrigins.filter(
    (origin) => !origins.some((allowed) => new URL(allowed).origin === origin),
  );
  if (blockedOrigins.length === 0 || (type === 'image' && url.protocol === 'https:'))
    return { external: true };
  return createFailure(
    `The site's Content-Security-Policy blocks the ${type} "${path}"`,
    `Copy it into the course, or add ${blockedOrigins.join(' and ')} to "origins" in course.yaml.`,
  );
}

/** Publishes `file` as an asset. The stylesheet is an asset too, so the relative URL is valid under any base path. */
function publishReferencedFile(file: string, fragment: string, context: BundleContext): OnResolveResult {
  const { directory, dependencyTracker, metadata } = context;
  const path = directory.toAbsolutePath(file);
  const diagnostics = new DiagnosticCollector();
  const bytes =
    isPackageFile(file) && existsSync(path) && isPackageFile(directory.toRelativePath(realpathSync(path)))
      ? readFileSync(path)
      : directory.readBytes(file, MAX_ASSET_BYTES, diagnostics);
  if (!bytes) return convertDiagnostics(diagnostics);
  dependencyTracker.trackFile(file);
  const name = getAssetName(file, bytes);
  metadata.assets[name] = { from: file };
  return { path: name + fragment, external: true };
}

function resolveCssReference(args: OnResolveArgs, context: BundleContext): OnResolveResult | undefined {
  const { directory, dependencyTracker } = context;
  if (args.kind === 'url-token' && /^(#|data:|$)/i.test(args.path)) return { external: true };
  if (/^([a-z][\w+.-]*:|\/\/)/i.test(args.path)) return resolveRemoteUrl(args, context);
  const [, rawPath = '', fragment = ''] = /^([^?#]*)[^#]*(#.*)?$/s.exec(args.path) ?? [];
  const baseDirectory = rawPath.startsWith('/') ? '.' : directory.toRelativePath(args.resolveDir);
  const requestedFile = posix.join(baseDirectory || '.', unescape(rawPath));
  const file = dependencyTracker.resolvePath(requestedFile) || requestedFile;
  if (args.kind === 'url-token') return publishReferencedFile(file, fragment, context);
  // esbuild resolves a package name, and reports a missing file.
  if (directory.getEntryType(file) !== 'file') return undefined;
  const diagnostics = new DiagnosticCollector();
  if (!isPackageFile(file) && directory.readText(file, MAX_STYLESHEET_BYTES, diagnostics) === undefined)
    return convertDiagnostics(diagnostics);
  return { path: realpathSync.native(directory.toAbsolutePath(file)) };
}

/** Resolves `url()` and `@import` in CSS. */
export const createCssPlugin = (context: BundleContext): Plugin => ({
  name: 'course-css',
  setup: (bundler) =>
    bundler.onResolve({ filter: /.*/ }, (args) =>
      args.kind === 'url-token' || args.kind === 'import-rule'
        ? resolveCssReference(args, context)
        : undefined,
    ),
});

/**
 * Returns the minified CSS of `specifier` with its imports inlined, or `undefined` after an error. `baseDirectory` is
 * relative to the course, and `location` is where `specifier` is written.
 */
export async function bundleStylesheet(
  specifier: string,
  baseDirectory: string,
  location: SourceLocation,
  context: BundleContext,
) {
  const { directory, diagnostics } = context;
  if (!/\.css$/i.test(specifier))
    return diagnostics.addError(
      location,
      `"${specifier}" is not a CSS file.`,
      'Write a path that ends in .css.',
    );
  try {
    const { outputFiles, warnings } = await build({
      stdin: {
        contents: `@import ${JSON.stringify(specifier.replace(/[%#?]/g, encodeURIComponent))};`,
        loader: 'css',
        resolveDir: directory.toAbsolutePath(baseDirectory),
      },
      absWorkingDir: directory.root,
      // The default loader would rename the classes of a `.module.css` file, and has no entry for `.CSS`.
      loader: { '.module.css': 'css', '.CSS': 'css' },
      write: false,
      bundle: true,
      minify: true,
      charset: 'utf8',
      plugins: [createImportTrackingPlugin(context), createCssPlugin(context)],
      logLevel: 'silent',
    });
    for (const { text, location: position } of warnings)
      if (position && !isPackageFile(position.file))
        diagnostics.addWarning({ ...position, column: position.column + 1 }, `${text}.`, 'Fix the CSS.');
    return outputFiles[0]?.text;
  } catch (error) {
    if (!isBuildFailure(error)) throw error;
    reportBuildFailure(error, location, context);
    return undefined;
  }
}
