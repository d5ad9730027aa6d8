import { transform } from 'sucrase';
import { WORKSPACE_DIRECTORY } from '#machines/types/file-map.ts';
import { decodeContent, getParentPath, type Disk } from '../disk.ts';
import { findNonErasableSyntax } from './erasable-syntax.ts';

const BUILTIN_MODULES = [
  'assert',
  'assert/strict',
  'events',
  'fs',
  'fs/promises',
  'os',
  'path',
  'process',
  'test',
  'timers/promises',
  'util',
];
const IMPLIED_SUFFIXES = ['', '.js', '.ts', '.json', '/index.js', '/index.ts'];
const ESM_SYNTAX = /(^|[;}\n])\s*(import[\s{*"'][^(]|export[\s{*])|\bimport\.meta\b/;

/** Resolves `path` against `directory`, and removes `.` and `..` segments. */
export function resolvePath(directory: string, path: string): string {
  const segments: string[] = [];
  for (const segment of (path.startsWith('/') ? path : `${directory}/${path}`).split('/')) {
    if (segment === '..') segments.pop();
    else if (segment && segment !== '.') segments.push(segment);
  }
  return `/${segments.join('/')}`;
}

/** Returns the absolute path of a module, or `node:` and the name of a built-in one. Only `require` may omit a suffix. */
export function resolveModule(
  disk: Disk,
  specifier: string,
  importerPath: string,
  allowsImpliedSuffix: boolean,
): string {
  const builtinName = specifier.replace(/^node:/, '');
  if (BUILTIN_MODULES.includes(builtinName)) return `node:${builtinName}`;
  const packagePath = `${WORKSPACE_DIRECTORY}/node_modules/${specifier.replace(/(\/index)?(\.m?js)?$/, '')}/index.js`;
  if (disk.get(packagePath)) return packagePath;
  if (!/^\.{0,2}(\/|$)/.test(specifier))
    throw new Error(
      `Cannot find module '${specifier}'. Only relative imports and these modules exist here: ${BUILTIN_MODULES.join(', ')}.`,
    );
  const path = resolvePath(getParentPath(importerPath), specifier);
  const resolvedPath = (allowsImpliedSuffix ? IMPLIED_SUFFIXES : [''])
    .map((suffix) => path + suffix)
    .find((candidate) => disk.get(candidate));
  if (!resolvedPath) throw new Error(`Cannot find module '${path}' imported from ${importerPath}`);
  return resolvedPath;
}

export const readSource = (disk: Disk, path: string) =>
  decodeContent(disk.get(path) ?? new Uint8Array())
    .replace(/^\uFEFF/, '')
    .replace(/^#!/, '//');

/** A file is an ES module unless its extension or its use of `require` or `exports` shows that it is CommonJS. */
export function isEsModule(path: string, source: string): boolean {
  if (/^node:|\.(c[jt]s|json)$/.test(path)) return false;
  return (
    /\.m[jt]s$/.test(path) ||
    ESM_SYNTAX.test(source) ||
    !/\b(require|exports|__dirname|__filename)\b/.test(source)
  );
}

/** Removes types as Node does, and converts an ES module if `format` is `commonjs`. Line numbers are preserved. */
export function compileModule(path: string, source: string, format: 'module' | 'commonjs'): string {
  if (path.endsWith('.json')) return `module.exports = JSON.parse(${JSON.stringify(source)});`;
  const transforms = [
    ...(/\.[cm]?ts$/.test(path) ? (['typescript'] as const) : []),
    ...(format === 'commonjs' && isEsModule(path, source) ? (['imports'] as const) : []),
  ];
  const unsupported = transforms.includes('typescript') && findNonErasableSyntax(source);
  if (unsupported) throw new SyntaxError(`${unsupported.message}\n    at ${path}:${unsupported.line}`);
  let code = source;
  try {
    if (transforms.length > 0)
      code = transform(source, { transforms, disableESTransforms: true, preserveDynamicImport: true, keepUnusedImports: true }).code;
  } catch (error) {
    const { message, loc } = error as SyntaxError & { loc?: { line: number } };
    throw new SyntaxError(`${message.replace(/ \(\d+:\d+\)$/, '')}\n    at ${path}:${loc?.line ?? 1}`);
  }
  if (!code.includes('import.meta')) return code;
  const metadata = { url: `file://${path}`, filename: path, dirname: getParentPath(path) };
  return `Object.assign(import.meta, ${JSON.stringify(metadata)}, { main: process.argv[1] === ${JSON.stringify(path)} });${code}`;
}
