import { homedir } from 'node:os';
import { isAbsolute } from 'node:path';
import type { Recording } from '#machines/types/run-script.ts';
import { maskSecrets } from '../secrets/mask.ts';
import { getToolchainVariables, type TemporaryDirectories } from './environment.ts';

const SECRET_NAME = /KEY|TOKEN|SECRET|PASS|PWD|AUTH|CRED|COOKIE|SESSION|DSN|WEBHOOK|(^|_)(PAT|PW|PIN)($|_)/i;
/** A URL with user information or a query, or a long opaque string. */
const SECRET_VALUE = /:\/\/[^/]*@|:\/\/.*\?|^(?=.*\d)[\w+/=.-]{20,}$/;
/** A shorter secret is masked only as a whole word, so that the password "test" does not change "pytest". */
const MIN_SUBSTRING_LENGTH = 8;

type Replacement = [pattern: RegExp | string, replacement: string];

/** Returns a function that replaces this machine's paths and the secret values of `passedVariables` in a text. */
export function createLocalValueMask(
  { root, workspace, home, temp }: TemporaryDirectories,
  environmentPath: string,
  passedVariables: Record<string, string>,
): (text: string) => string {
  const secrets = Object.entries(passedVariables)
    .filter(([name, value]) => value !== '' && (SECRET_NAME.test(name) || SECRET_VALUE.test(value)))
    .toSorted(([, a], [, b]) => b.length - a.length)
    .map(([name, value]): Replacement => {
      const wholeWord = new RegExp(`(?<!\\w)${RegExp.escape(value)}(?!\\w)`, 'g');
      return [value.length < MIN_SUBSTRING_LENGTH ? wholeWord : value, `[masked ${name}]`];
    });
  const installations = Object.entries(getToolchainVariables()).map(([name, value]) => [value, `$${name}`]);
  const localDirectories = [...installations, [homedir(), '~']].flatMap(
    ([directory = '', label = '']): Replacement[] =>
      isAbsolute(directory) && !/^\/(usr(\/local)?)?$/.test(directory)
        ? [[new RegExp(`(?<![\\w.~-])${RegExp.escape(directory)}(?![\\w-]|\\.\\w)`, 'g'), label]]
        : [],
  );
  const replacements: Replacement[] = [
    [environmentPath, '$PATH'],
    [`file://${workspace}/`, ''],
    [`${workspace}/`, ''],
    [workspace, '.'],
    [home, '~'],
    [temp, '/tmp'],
    [root, '/tmp'],
    ...secrets,
    ...localDirectories,
  ];
  return (text) =>
    replacements.reduce(
      (result, [pattern, replacement]) => result.replaceAll(pattern, () => replacement),
      text,
    );
}

async function maskText(text: string, authoredText: string): Promise<string> {
  return (await maskSecrets(text, undefined, (value) => authoredText.includes(value))).masked;
}

/**
 * Masks the credentials in `recording`, except those in `authoredText`: the run's own files and calls. The page shows
 * those anyway, and masking one would make `changes` alter a line that the command did not touch.
 */
export async function maskCredentials(recording: Recording, authoredText: string): Promise<Recording> {
  const changes: [string, string | null][] = [];
  for (const [path, content] of Object.entries(recording.changes ?? {}))
    changes.push([path, content && (await maskText(content, authoredText))]);
  const output = await maskText(recording.output, authoredText);
  return { output, exitCode: recording.exitCode, changes: Object.fromEntries(changes) };
}
