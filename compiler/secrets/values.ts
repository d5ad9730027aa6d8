import { isRandom, splitWords } from './randomness.ts';

const REFERENCE =
  /^(?:\$[A-Z_][A-Z\d_]*(?:$|[^\w$])|\$[a-z_]+(?:[A-Z][a-z]+)*$|\$\d$|\$env:|%\w+%$|%\(?\w*\)?s$|\{[\w.[\]'" ]*\}$|<[^>]*>|<[a-z -]+$|\[[\w -]*\]$|\[masked |\[masked$|ENC\[|op:\/\/|arn:)|\$\{[\w{]|^\$\(|\{\{|#\{\w+\}/;
const PLACEHOLDER =
  /(?<![a-z\d])(?:your|insert|replace|placeholder|redacted|todo|change[-_ ]?(?:me|this))(?![a-z\d])|[-_ ]here$|EXAMPLE|x{5}|X{5}|^x+$|\*{3}|\.{3}|…|•|^[\W_]*$/;
const KEYWORD =
  /^(?:true|false|yes|no|on|off|null|nil|none|undefined|required|optional|string|str|number|int|bool|boolean|bytes|text|any|unknown|never|void|object|include|omit|same-origin|read|write|empty|unset|incorrect|invalid|missing|expired|hidden)$/i;
const EXAMPLE_WORD =
  /^(?:my|super|top|very|not|so|a|an|the|some|new|old|wrong|bad|valid|invalid|real|strong|secure|insecure|pass|word|password|passwd|pwd|pw|secret|s3cr3t|token|key|api|access|jwt|db|app|user|admin|root|guest|postgres|mysql|redis|mongo|minioadmin|default|dev|development|local|only|foo|bar|baz|abc|def|abcdef|xyz|sk|value|\d+)$/;
const EXAMPLE_MARKER = /^(?:test|testing|fake|dummy|mock|example|sample|demo|your|changeme|placeholder)$/;

/** Whether `value` is a variable reference, a placeholder, a keyword or a mask. */
export function isPlaceholder(value: string): boolean {
  const head = value.slice(0, 300);
  if (REFERENCE.test(head) || KEYWORD.test(head) || PLACEHOLDER.test(head)) return true;
  return head === head.toUpperCase() && PLACEHOLDER.test(head.toLowerCase());
}

/** Whether `value` is a conventional example, such as `postgres`, `Password123!` or `test-token`. */
export function isExample(value: string): boolean {
  const words = splitWords(value).map((word) => word.toLowerCase());
  if (words.every((word) => EXAMPLE_WORD.test(word))) return true;
  return !isRandom(value) && words.some((word) => EXAMPLE_MARKER.test(word));
}

/** Whether `value` is random, or has 8 or more characters that include a digit, a letter and a capital or symbol. */
export function isComplex(value: string): boolean {
  if (isRandom(value)) return true;
  if (value.length < 8 || /\s/.test(value)) return false;
  return /\d/.test(value) && /[a-z]/.test(value) && /[A-Z!@#$%^&*+?]/.test(value);
}

/** Returns a function that finds every occurrence of those keys of `kindByValue` that ordinary text would not contain. */
export function createRepeatFinder(kindByValue: Map<string, string>) {
  const isDistinctive = (value: string) =>
    isRandom(value) || (isComplex(value) && /[!@#$%^&*+?]|\d{4}/.test(value) && !isExample(value));
  const lengthsByPrefix = new Map<string, Set<number>>();
  for (const value of kindByValue.keys().filter(isDistinctive))
    if (value.length <= 200) lengthsByPrefix.getOrInsert(value.slice(0, 8), new Set()).add(value.length);
  return function* findRepeats(text: string) {
    for (let start = 0; lengthsByPrefix.size > 0 && start < text.length; start++)
      for (const length of lengthsByPrefix.get(text.slice(start, start + 8)) ?? []) {
        const kind = kindByValue.get(text.slice(start, start + length));
        if (kind) yield { start, end: Math.min(start + length, text.length), kind };
      }
  };
}
