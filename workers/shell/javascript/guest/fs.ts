import path from 'path-browserify';
import { callHost, processContext } from './host.ts';

const ERROR_DESCRIPTIONS = {
  ENOENT: 'no such file or directory',
  EISDIR: 'illegal operation on a directory',
  ENOTDIR: 'not a directory',
  EEXIST: 'file already exists',
};

type Options = { recursive?: boolean; force?: boolean; withFileTypes?: boolean } | undefined;

function throwSystemError(code: keyof typeof ERROR_DESCRIPTIONS, syscall: string, file: string): never {
  throw Object.assign(new Error(`${code}: ${ERROR_DESCRIPTIONS[code]}, ${syscall} '${file}'`), {
    code,
    syscall,
    path: file,
  });
}

const getEntryType = (file: string) => callHost('getEntryType', path.resolve(file));

function requireEntry(file: string, syscall: string, expectedType?: 'file' | 'directory') {
  const type = getEntryType(file);
  if (!type) throwSystemError('ENOENT', syscall, file);
  if (expectedType && type !== expectedType)
    throwSystemError(type === 'file' ? 'ENOTDIR' : 'EISDIR', syscall, file);
  return type;
}

/** Always returns text, because there is no `Buffer`. */
function readFileSync(file: string | 0): string {
  if (file === 0 || file === '/dev/stdin') return processContext.stdin;
  requireEntry(file, 'open', 'file');
  return callHost('readFile', path.resolve(file));
}

function writeFileSync(file: string, text: string) {
  if (getEntryType(path.dirname(file)) !== 'directory') throwSystemError('ENOENT', 'open', file);
  if (getEntryType(file) === 'directory') throwSystemError('EISDIR', 'open', file);
  callHost('writeEntry', path.resolve(file), String(text));
}

function mkdirSync(directory: string, options?: Options) {
  const type = getEntryType(directory);
  if (type === 'directory' && options?.recursive) return;
  if (type) throwSystemError('EEXIST', 'mkdir', directory);
  if (options?.recursive) mkdirSync(path.dirname(path.resolve(directory)), options);
  requireEntry(path.dirname(directory), 'mkdir', 'directory');
  callHost('writeEntry', path.resolve(directory), null);
}

function mkdtempSync(prefix: string) {
  const directory = prefix + Math.random().toString(36).slice(2, 8);
  mkdirSync(directory);
  return directory;
}

function statSync(file: string) {
  const type = requireEntry(file, 'stat');
  return { isFile: () => type === 'file', isDirectory: () => type === 'directory' };
}

function readdirSync(directory: string, options?: Options) {
  requireEntry(directory, 'scandir', 'directory');
  const names = callHost('listDirectory', path.resolve(directory));
  return options?.withFileTypes
    ? names.map((name) => ({ name, ...statSync(path.join(directory, name)) }))
    : names;
}

function rmSync(file: string, options?: Options) {
  if (options?.force && !getEntryType(file)) return;
  requireEntry(file, 'rm', options?.recursive ? undefined : 'file');
  callHost('removeEntry', path.resolve(file));
}

/** There are no symbolic links. */
function realpathSync(file: string) {
  requireEntry(file, 'lstat');
  return path.resolve(file);
}

const existsSync = (file: string) => getEntryType(file) !== undefined;
const copyFileSync = (source: string, target: string) => writeFileSync(target, readFileSync(source));

const operations = {
  readFileSync,
  writeFileSync,
  mkdirSync,
  mkdtempSync,
  statSync,
  readdirSync,
  realpathSync,
  rmSync,
  copyFileSync,
  unlinkSync: (file: string) => rmSync(file),
  appendFileSync: (file: string, text: string) =>
    writeFileSync(file, (existsSync(file) ? readFileSync(file) : '') + text),
  renameSync(source: string, target: string) {
    copyFileSync(source, target);
    if (path.resolve(source) !== path.resolve(target)) rmSync(source);
  },
};

const promises = Object.fromEntries(
  Object.entries(operations).map(([name, operation]) => [
    name.replace(/Sync$/, ''),
    async (...args: unknown[]) => Reflect.apply(operation, undefined, args),
  ]),
);

export const fs = { ...operations, existsSync, promises };
