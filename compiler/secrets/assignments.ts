import type { CredentialFinding } from './finding.ts';
import { classifyName } from './names.ts';
import { isRandom } from './randomness.ts';
import { isComplex, isExample, isPlaceholder } from './values.ts';

const NAME = /(?<![\w.-]|\[masked )(?:API [Kk]ey|[\w.-]{2,100})/g;
/** What separates a name from its value: closing punctuation, an operator or spaces, and an optional wrapper. */
const GAP = new RegExp(
  String.raw`(?:\[\d{0,4}\])?[\\"'\]*\x60]{0,4}(?:(?:,?\s{1,40}"?[vV]alue"?(?=[:=]))?(?:: ?&?[a-zA-Z]{3,9}(?= =)| string(?= =))?[ \t]{0,40}(?<operator>:=|=>|\??=(?!=)|:(?![:/])|\|\||\?\?)\*{0,2}(?:\s{1,40}(?=["'])|[ \t]{0,40})(?:(?:String::from|Buffer\.from|SecretStr|\[\]byte)\((?=["']))?` +
    String.raw`|(?<tag>>|</key>\s{0,40}<string>)(?=[^<\n]{1,4000}</)|(?<=["']), ?(?=["'])|(?: for \S{1,60})? (?:is|was|to):? |[ \t]{0,40}[|│] {1,40}|[ \t]{1,40})`,
  'y',
);
const DELIMITED_VALUE =
  /[bru]?(?:"((?:[^"\\\n\0]|\\.){0,4000})"|'([^'\n\0]{0,4000})'|`([^`\n\0]{0,4000})`|\\+"([^"\n\0]{0,4000}?)\\+")|[|>]-?\r?\n +(\S{1,4000})|(?<=[\w"]>)([^<\n\0]{1,4000})<\//dy;
const BARE_VALUE =
  /["']?((?:[^\s"'`\\\0]|["'`](?=\w)|\\(?![nrt"'\s\\])){1,4000})((?: [\p{L}\d!@$%^*_.-]{1,40}){1,8}(?=\r?\n|$| #))?/duy;
const LINE_PREFIX = /(?:^|\n|\\n)(?:[\w./-]*[:-]?\d+[:\t-]|[\w./-]+:)?[\s+#>*-]*(?:export )?$/;
const EXPRESSION =
  /^[!&*@:($]*[A-Za-z_]\w*(?:(?:\??\.|::|->)[#$]?[A-Za-z_]\w*)*[!?]?[([<]|^[A-Za-z_$]+(?:\??\.[#$]?[A-Za-z_]+\d?)+!?$|^[([{].{0,3}$|^[([]/;
const PROSE_WORD = /\b(?:the|an?|of|to|is|are|for|in|if|or|and|not|no|must|be|with|from|as|new|await)\b/i;
const COMMAND = /^ (?:npm|npx|node|python\d?|psql|mysql|docker|make|go|cargo|yarn|pnpm|bash|sh)\b/;
const LOCATION =
  /^(?:(?:~|\.{1,2})?\/[\w.-]+(?:\/[\w.-]+)*\/?$|[A-Z]:\\|\w+:\/\/|sha\d+[-:])|^[\w./-]+\.(?:json|pem|key|txt|ya?ml|[jt]s|py)$/;
const AUTHORIZATION_VALUE = /^(?:Basic|Bearer|Token) (?![a-z]+$)[\w+/=.-]{8,}$/;
const WORD_WITH_DIGITS = /^(?!pass|pwd|arg|val|sha|base)[a-z]{4,}\d+[a-z\d]*!?$/i;
const UI_LABEL = /^(?:confirm|show|hide|change|reset|repeat|enter|passwort|contraseña|mot de passe)$/i;

/** `literal`: quoted, or a whole configuration line. `environment`: NAME=value. `bare`: possibly code or prose. */
type Syntax = 'literal' | 'environment' | 'bare';

function matchAt(pattern: RegExp, text: string, index: number) {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** Whether `value` is a UI string, a description or an identifier that refers to a secret. */
function isLabel(value: string): boolean {
  if (/^[A-Z]+(?:_[A-Z]+)+$|^(?:%s\W?)+$/.test(value) || UI_LABEL.test(value)) return true;
  if (/\s/.test(value) && (PROSE_WORD.test(value) || /password|[.:]$/i.test(value))) return true;
  return (
    /^[a-z_.#-]*(?:password|passphrase|secret|key|token)[a-z_.-]*$/i.test(value) &&
    /[A-Z_.#]|^password$/.test(value)
  );
}

/** Returns the finding's attributes if `value` is a secret when it is assigned to `name`. */
export function classifyAssignment(name: string, value: string, syntax: Syntax, inCredentialFile: boolean) {
  const nameClass = classifyName(name);
  if (!nameClass || value.length < 3 || isPlaceholder(value) || LOCATION.test(value)) return undefined;
  const isPassword = nameClass === 'password';
  const isSecretValue = () => {
    if (/^key$/i.test(name)) return /^(?=.*[a-z])(?=.*[A-Z])[\w-]{24,}$/.test(value) && isRandom(value);
    if (isRandom(value) || (AUTHORIZATION_VALUE.test(value) && !isExample(value))) return true;
    if (syntax === 'environment')
      return isPassword || (nameClass === 'token' ? !/^[\d.]{0,9}$|^.{0,5}$/.test(value) : isComplex(value));
    if (nameClass === 'key' || isLabel(value)) return false;
    if (syntax === 'bare') return isPassword && (isComplex(value) || WORD_WITH_DIGITS.test(value));
    if (isPassword || (value.length >= 8 && /secret(?:.?key)?$|api.?key$|^pwd?$/i.test(name))) return true;
    return isComplex(value) && name !== 'PASS';
  };
  if (!isSecretValue()) return undefined;
  const isRealistic = isRandom(value) || (isPassword && isComplex(value));
  const isEnvironmentSecret =
    syntax === 'environment' && value.length >= 8 && (isPassword || /\d/.test(value));
  const isConfident = !isExample(value) && (inCredentialFile || isRealistic || isEnvironmentSecret);
  return { kind: isPassword ? 'password' : 'secret', name: name.replace(/^-+/, ''), isConfident };
}

/** Parses the value after the `name` at `nameIndex`, and returns its range and syntax. */
function parseValue(text: string, name: string, nameIndex: number): [number, number, Syntax] | undefined {
  const gap = matchAt(GAP, text, nameIndex + name.length);
  if (!gap) return undefined;
  const { operator, tag } = gap.groups!;
  const index = gap.index + gap[0].length;
  // In input("Password: "), the quote after the separator closes a string.
  if (/^["'](?:[),;]|\s?\+ |\s|$)/.test(text.slice(index, index + 4))) return undefined;
  const prefix = text.slice(Math.max(0, nameIndex - 120), nameIndex);
  const isEnvironment = gap[0] === '=' && /^n?[A-Z][A-Z\d_]+$/.test(name);
  const startsLine = LINE_PREFIX.test(prefix);
  const isFlag = /^--?\w/.test(name) && (gap[0] === '=' || !startsLine);
  const isDirective = /\b(?:ENV|define|setx?|setenv|put)\W{1,2}$/.test(prefix);
  const delimited = matchAt(DELIMITED_VALUE, text, index)?.indices!.findLast(Boolean);
  const isAssigned = operator || tag || isFlag || isDirective;
  if (delimited) return [...delimited, isEnvironment ? 'environment' : isAssigned ? 'literal' : 'bare'];

  const bare = matchAt(BARE_VALUE, text, index);
  if (!bare) return undefined;
  const [, word = '', remaining = ''] = bare;
  const [start, end] = bare.indices![1]!;
  const getEnd = (terminator: RegExp) => start + word.split(terminator, 1)[0]!.length;
  if (/[;?&]$|\b(?:user|host|dbname)=[^\s,]+ $/.test(prefix) && gap[0] === '=')
    return [start, getEnd(prefix.endsWith(';') ? /;/ : /&[\w.-]+=|\)(?:[\].,]|$)|;$/), 'literal'];
  // A generated password can contain brackets. It is a value if it is random and ends the line.
  const isLastWord = word.length <= 64 && /^[\r\n]?$/.test(text.charAt(end));
  if (isLastWord && !/[,;{(]$|^\w{3,}[.(]\w*[.(]/.test(word) && /\d/.test(word) && isRandom(word))
    return [start, end, isEnvironment ? 'environment' : 'literal'];
  if (EXPRESSION.test(word) && !(isEnvironment && !/^(?:os|process)\.|^[a-z_.]+[([]/.test(word)))
    return undefined;
  if (isEnvironment) {
    const isPassphrase =
      startsLine && /^[a-z]+(?: [a-z\d]+){2,}$/i.test(word + remaining) && !COMMAND.test(remaining);
    return [start, isPassphrase ? end + remaining.length : getEnd(/(?:[;,)]|&&)$/), 'environment'];
  }
  const isProse =
    PROSE_WORD.test(gap[0] + word + remaining) || /^(?:-|(?:option|flag|argument)s?\b)/.test(word);
  if (isFlag && !isProse) return [start, end, 'literal'];
  const endsLine = /^(?:[\r\n]|$| #)/.test(text.slice(end + remaining.length, end + remaining.length + 2));
  const isConfigurationLine = operator && startsLine && endsLine && !/[,;]$/.test(word + remaining);
  const isCodeOperator = gap[0].includes(' =') && !/(?:^|\n)\[[\w .-]+\]\r?\n/.test(prefix);
  const isVariable = (isCodeOperator ? /^[a-z_]+(?:_v\d)?$/i : /^!|^[a-z]+_[a-z_]+(?:_v\d)?$/).test(word);
  if (isConfigurationLine && !isVariable)
    return [start, end + (/^[a-z\d -]*$/i.test(word + remaining) ? remaining.length : 0), 'literal'];
  return [start, getEnd(/[,;.)}\]]+$|[,;](?=[\w ]+[=:])|\)[.;,{]/), 'bare'];
}

/** Finds the value that follows each name which contains a word such as `password`, `secret` or `key`. */
export function* findAssignments(text: string, inCredentialFile: boolean): Generator<CredentialFinding> {
  let previousEnd = 0;
  for (const { 0: name, index } of text.matchAll(NAME)) {
    const parsed = index >= previousEnd && classifyName(name) && parseValue(text, name, index);
    if (!parsed) continue;
    const [start, end, syntax] = parsed;
    // In minified code, an unquoted value runs into the next statement.
    if (syntax === 'bare' && /[(){}[\]]/.test(text.slice(start, end))) continue;
    const attributes = classifyAssignment(name, text.slice(start, end), syntax, inCredentialFile);
    // Skipping a long rejected value keeps a line of repeated names linear.
    if (attributes || end - start > 300) previousEnd = end;
    if (attributes) yield { start, end, ...attributes };
  }
}
