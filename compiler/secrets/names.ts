import { splitWords } from './values.ts';

/** `password`: any literal is a secret. `token`: most are. `key`: only a random one is. */
export type NameClass = 'password' | 'token' | 'key';

const CANDIDATE = /pass|pw|secret|token|key|auth|cred|psk|pat\b|salt|pepper|sess|sid|sig|dockerconfig/i;
const SUFFIX =
  /^(?:\d+|prod|production|live|staging|dev|test|old|new|base|b|data|value|hex|plain|raw|confirmation)$/;
const PASSWORD =
  /(?:password|passwd|passphrase|passcode|(?:^|db|ssh|store|key|pg|admin|root|user)(?:pass|pwd|pw)|^psk)$/;
const TOKEN =
  /(?:secrets?|token|(?:api|access|secret|private|auth|license|master)keys?|^credentials?|^creds)$/;
const OTHER = /^(?:auth|authorization|key|pat|salt|pepper|session|\w*sess(?:ion)?id|dockerconfigjson)$/;
const SECRET_QUALIFIER =
  /^(?:api|access|secret|private|encryption|signing|master|license|account|auth|app|client|shared)$/;
const PUBLIC_QUALIFIER =
  /^(?:public|pub|publishable|site|cache|idempotency|primary|foreign|sort|partition|row|object|storage|page|next|continuation|gpg|host)$/;

/** Classifies a variable, key or flag `name`. Returns `undefined` if it doesn't name a secret. */
export function classifyName(name: string): NameClass | undefined {
  if (!CANDIDATE.test(name)) return undefined;
  const words = splitWords(name).map((word) => word.toLowerCase());
  while (words.length > 1 && SUFFIX.test(words.at(-1)!)) words.pop();
  const [last = '', qualifier = ''] = words.toReversed();
  if (
    /^(?:pass|pwd|pw)$/.test(last) &&
    /^(?:|first|second|render|should|did|must|proxy|fastcgi)$/.test(qualifier)
  )
    return 'token';
  if (PASSWORD.test(last)) return 'password';
  if (PUBLIC_QUALIFIER.test(qualifier)) return undefined;
  if (TOKEN.test(last)) return 'token';
  if (last === 'key' && qualifier) return SECRET_QUALIFIER.test(qualifier) ? 'token' : 'key';
  return OTHER.test(last) ? 'key' : undefined;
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
