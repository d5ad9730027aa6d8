import type { CredentialFinding } from './finding.ts';
import { classifyName } from './names.ts';
import { isRandom, scoreRandomness } from './randomness.ts';
import { isExample, isPlaceholder } from './values.ts';

const TOKEN = /(?:(?<=\\[nrt])|(?<![\w\\]))\w[\w+/-]{7,}={0,2}(?!\w)|(?<=\\)(?![nrt])\w[\w+/-]{15,}={0,2}/g;
/** A value with symbols, as in a generated password. A whole string may have any symbol. */
const SYMBOL_TOKEN =
  /(?<=^|\0\n)(?![\w.-]{3,}[=(:])(?=\S{0,63}[^\w\s/.:-])(?=\S{0,63}[A-Z])[!-~]{12,64}(?=\s{0,3}(?:\0|$))|(?<![^\s"'`=>|,:])(?=[\w+.-]{0,99}[!@#$%^&*?~])[\w!@#$%^&*?~+.-]{8,100}(?![^\s"'`<|,;])/g;
const UUID = /[a-f\d]{8}(?:-[a-f\d]{4}){3}-[a-f\d]{12}/gi;
const COMMIT_HASH = /(?<![a-z\d])(?:[a-f\d]{40}|0x[a-f\d]{8,16}|[a-f\d]{7,19})(?![a-z\d])/gi;
const HASH_PREFIX =
  /(?:sha-?\d*|md5|hash|sum|digest|commit|rev|etag|cache|fingerprint|gpg|docker|container|trace)(?![a-z])[^\n]{0,40}(?:\n\0\n\w+\n\0\n)?$/i;
const PUBLIC_PREFIX = /(?:\bh1:|;base64,|\bssh-\w+ |nistp\d+ |\bSHA256:|pub(?:lic|lishable)?.?key\W{1,5})$/i;
const PUBLIC_TOKEN = /^(?:sha(?:1|256|384|512)-|(?:toolu|call|msg|req|resp|chatcmpl)[_-])|GHSA-/;
const HUMAN_PASSWORD =
  /^(?=.*[a-z].*[a-z])(?:(?=.*\d).*\w[!@#$%^&*?~](?![\d.]+$)|[A-Z][A-Za-z_-]+(?!(?:16|32|64|128|256|512)$)\d{2,}$|[a-z]{4,}(?:19|20)\d\d$)/;

const containsRandomPart = (token: string) => isRandom(token) || token.split('/').some(isRandom);
const isPathWord = (part: string) =>
  /^(?:[A-Z]?[a-z]{3,}|[A-Z]{4,})(?:[A-Z][a-z]{2,})*$/.test(part) && scoreRandomness(part) < 1;

/** Returns the names of secrets in `context`, without those in masks and those that are common in prose. */
function listSecretNames(context: string): string[] {
  const names = context.replaceAll(/masked [\w ]+\]/g, '').match(/[\w-]+/g) ?? [];
  return names.filter((name) => !/^(?:key|auth|pass|PASS|pwd|session)$/.test(name) && classifyName(name));
}

/** Whether `token` is a hexadecimal digest, judging by the text before and after it. */
function isDigest(token: string, prefix: string, suffix: string): boolean {
  const index = token.search(/[a-f\d]{16}/i);
  if (index < 0 || isRandom(token.replaceAll(/[a-f\d]{7,}/gi, ''))) return false;
  return HASH_PREFIX.test(prefix + token.slice(0, index)) || /^ [ *][\w./-]/.test(suffix);
}

/** Returns the range of `token` without the words at its ends, such as the directories of a path. */
function trimWords(token: string): [start: number, end: number] {
  if (/[+=]/.test(token)) return [0, token.length];
  const parts = [...token.matchAll(/[^/_-]+/g)].filter(([part]) => !isPathWord(part));
  const [first, last] = [parts[0], parts.at(-1)];
  return first && last ? [first.index, last.index + last[0].length] : [0, 0];
}

/** Finds random tokens wherever they are, and password-like values near the name of a secret. */
export function* findOpaqueTokens(text: string): Generator<CredentialFinding> {
  // A log repeats its paths and identifiers, and scoring them is the costliest step.
  const isRandomByToken = new Map<string, boolean>();
  for (const pattern of [TOKEN, SYMBOL_TOKEN])
    for (const { 0: token, index } of text.matchAll(pattern)) {
      const end = index + token.length;
      const isGenerated =
        isRandomByToken.getOrInsertComputed(token, containsRandomPart) || token.search(UUID) >= 0;
      if (
        !isGenerated &&
        (!HUMAN_PASSWORD.test(token.slice(0, 100)) || isExample(token) || text[end] === '(')
      )
        continue;
      const [prefix, suffix] = [text.slice(Math.max(0, index - 160), index), text.slice(end, end + 4)];
      if (PUBLIC_TOKEN.test(token) || PUBLIC_PREFIX.test(prefix.slice(-20)) || isPlaceholder(token)) continue;
      // A value that is a whole string may be the output of the command before it.
      const isWholeString = prefix.endsWith('\0\n') && /^\s*(?:\0|$)/.test(suffix);
      const context = isWholeString ? prefix : prefix.split('\0').at(-1)!;
      const isNearPassword = /pass|pw|secret|cred/i.test(listSecretNames(context).join());
      if (!isGenerated) {
        if (isNearPassword && !/\.[a-z]+$/.test(token))
          yield { start: index, end, kind: 'password', isConfident: false };
        continue;
      }
      const name = listSecretNames(isWholeString ? context : context.split('\n').at(-1)!).at(-1);
      const gap = name ? context.split(name).at(-1)! : prefix;
      const remainder = token.replaceAll(UUID, '').replaceAll(COMMIT_HASH, '');
      const isIdentifier = !containsRandomPart(remainder);
      const isLabelled = /id\W{1,4}$/i.test(prefix.slice(-6)) || /^ [\w(]/.test(suffix);
      const isNearName =
        isNearPassword ||
        /\bkey\W{1,4}(?:is\W+)?$/i.test(context) ||
        listSecretNames(context.split('\n').slice(-3).join()).length > 0;
      const isNamed = !/\w/.test(remainder) && (name || (isNearName && !isLabelled));
      if (isDigest(token, gap, name ? '' : suffix) || (isIdentifier && !isNamed)) continue;
      if (pattern === SYMBOL_TOKEN && /@[\w.-]+\.\w+$|^\$?\w+\.\w+\./.test(token)) continue;
      const [from, to] = pattern === TOKEN ? trimWords(token) : [0, token.length];
      const isConfident = name !== undefined && !isIdentifier && /^\W{0,6}(?:is\W+)?$/.test(gap);
      if (to > from) yield { start: index + from, end: index + to, kind: 'token', isConfident };
    }
}
