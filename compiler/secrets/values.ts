const REFERENCE =
  /^(?:\$[A-Z_][A-Z\d_]*(?:$|[^\w$])|\$[a-z_]+(?:[A-Z][a-z]+)*$|\$\d$|\$env:|%\w+%$|%\(?\w*\)?s$|\{[\w.[\]'" ]*\}$|<[^>]*>|<[a-z -]+$|\[[\w -]*\]$|\[masked|ENC\[|op:\/\/|arn:)|\$\{[\w{]|^\$\(|\{\{|#\{\w+\}/;
const PLACEHOLDER =
  /(?<![a-z\d])(?:your|insert|replace|placeholder|redacted|todo|change[-_ ]?(?:me|this))(?![a-z\d])|[-_ ]here$|EXAMPLE|x{5}|X{5}|^x+$|\*{3}|\.{3}|…|•|^[\W_]*$/;
const KEYWORD =
  /^(?:true|false|yes|no|on|off|null|nil|none|undefined|required|optional|string|str|number|int|bool|boolean|bytes|text|any|unknown|never|void|object|include|omit|same-origin|read|write|empty|unset|incorrect|invalid|missing|expired|hidden)$/i;
const EXAMPLE_WORD =
  /^(?:my|super|top|very|not|so|a|an|the|some|new|old|wrong|bad|valid|invalid|real|strong|secure|insecure|pass|word|password|passwd|pwd|pw|secret|s3cr3t|token|key|api|access|jwt|db|app|user|admin|root|guest|postgres|mysql|redis|mongo|minioadmin|default|dev|development|local|only|foo|bar|baz|abc|def|abcdef|xyz|sk|value|\d+)$/;
const EXAMPLE_MARKER = /^(?:test|testing|fake|dummy|mock|example|sample|demo|your|changeme|placeholder)$/;

/** Splits `text` into words and numbers at punctuation and camelCase boundaries. */
export const splitWords = (text: string): string[] => text.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];

/** Whether `value` is a variable reference, a placeholder, a keyword or a mask. */
export function isPlaceholder(value: string): boolean {
  const head = value.slice(0, 300);
  if (REFERENCE.test(head) || KEYWORD.test(head) || PLACEHOLDER.test(head)) return true;
  return head === head.toUpperCase() && PLACEHOLDER.test(head.toLowerCase());
}

/** Whether `value` looks randomly generated: its letters and digits don't form words. */
export function isRandom(value: string): boolean {
  if (value.length < 12 || /\s|abcdefg|1234567/i.test(value)) return false;
  if (/(?=[a-f]{0,15}\d)(?=\d{0,15}[a-f])[a-f\d]{16}/i.test(value)) return true;
  const segments = value
    .split(/[-_./:]/)
    .filter((segment) => !/^(?:[A-Za-z][a-z]+|[A-Z]+|\d+)$/.test(segment));
  const words = splitWords(segments.join(' '));
  if (words.length < 5) return false;
  const meanLength = words.join('').length / words.length;
  const numberCount = words.filter((word) => /\d/.test(word)).length;
  return meanLength < (numberCount >= 2 ? 4.5 : 2.8);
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

/** Whether `value` is unlikely to occur in ordinary text, so that every occurrence can be masked. */
export function isDistinctive(value: string): boolean {
  return isRandom(value) || (isComplex(value) && /[!@#$%^&*+?]/.test(value) && !isExample(value));
}
