import { splitWords } from './randomness.ts';

/** `password`: any literal is a secret. `token`: most are. `key`: only a random one is. */
export type NameClass = 'password' | 'token' | 'key';

const CANDIDATE = /pass|pw|secret|token|key|auth|cred|psk|pat|salt|pepper|sess|sid|sig|bearer|kennwort/i;
/** Each pattern is matched against the lowercase words of a name, joined by spaces. */
const NAME_CLASSES: [NameClass | undefined, RegExp][] = [
  // The name describes a secret, or is that of a key which is not secret.
  [
    undefined,
    /(?:pass|pw|secret|token|key|auth|cred|session).* (?:path|file|dir|ur[li]|name|length|type|field|(?<!secret )id|count|label|hint|policy|error|header|prefix|ref|at|ttl|timeout|env|regex|pattern)s?$/,
  ],
  [
    undefined,
    /^(?:show|hide|forgot|is|has|on|toggle|max|min) |\b(?:public|pub|publishable|cache|idempotency|primary|foreign|sort|partition|page|next|gpg|host) (?:key|token)/,
  ],
  ['key', /^(?:(?:first|second|render|should|did|must|proxy|fastcgi) )pass\b/],
  [
    'password',
    /pass(?:wor[dt]|wd|phrase|code)|kennwort|(?: |\b(?:db|ssh|store|key|pg|admin|root|user))(?:pass|pwd|pw)\b|\bpsk\b/,
  ],
  [
    'token',
    /secrets?\b|token\b|(?:api|access|secret|private|auth|license|master|encryption|signing|app) ?keys?\b|\bcred(?:ential)?s?\b|^(?:pwd|pw|pass)$/,
  ],
  ['key', /\b(?:auth|authorization|bearer|key|pat|salt|pepper|sig|sid|\w*sessid)\b|session$/],
];

/** Classifies a variable, key or flag `name` by the words that it contains. Returns `undefined` for other names. */
export function classifyName(name: string): NameClass | undefined {
  if (!CANDIDATE.test(name)) return undefined;
  const words = splitWords(name).join(' ').toLowerCase();
  return NAME_CLASSES.find(([, pattern]) => pattern.test(words))?.[0];
}

/** Whether `filePath` conventionally holds real credentials, so that even a weak password in it counts. */
export function isCredentialFile(filePath: string): boolean {
  const fileName = filePath.split(/[\\/]/).at(-1)!.toLowerCase();
  if (/example|sample|template|\.dist$|\.(?:mdx?|py|[cm]?[jt]sx?|go|rs|rb|java|php)$/.test(fileName))
    return false;
  return /(?:^|\.)env(?:rc)?(?:$|[.~])|^\.?(?:git-)?credentials|^\.?secrets?\b|[._]netrc|pgpass|\.(?:npmrc|pypirc|tfvars|cnf)|kubeconfig/.test(
    fileName,
  );
}
