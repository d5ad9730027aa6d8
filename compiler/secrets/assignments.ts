import { matchValues, type CredentialFinding } from './finding.ts';
import { classifyName, type NameClass } from './names.ts';
import { isComplex, isExample, isPlaceholder, isRandom } from './values.ts';

/** Each pattern captures a name and a separator, and ends where the value starts. */
const NAME_PATTERNS = [
  // name=value, "name": "value", name: type = value
  /(?<![\w.-])([\w.-]{2,100})(?:\\*["'])?\]?((?:: ?&?[a-zA-Z]{3,9} =|[ \t]{0,40}(?::=|=>|\??=(?!=)|:(?![:/])))[ \t]{0,40})/g,
  // --name value, ENV NAME value, config set name value, and directives in configuration files
  /(?:(?<![\w-])(?=--?[a-z])|\b(?:ENV|define|setx?(?: -g?x)?|setenv) )([\w./:-]{2,100})( +)(?![-=:<>|&])/g,
  // define('NAME', 'value'), ["--name", "value"]
  /(?:\b(?:define|[sS]et\w{0,20}|put\w{0,9}|getenv|environ\.get)\(\s?["']|["'](?=--))([\w.-]{2,100})["'](, ?)(?=["'])/g,
  // name = Wrapper("value"), process.env.NAME || "value"
  /(?<![\w.-])([\w.-]{2,100})["']?\]?( ?(?:\|\||\?\?) ?| ?[=:] ?(?:String::from|Buffer\.from|SecretStr|\[\]byte)\()(?=["'])/g,
  // name: NAME followed by value: in Kubernetes and XML
  /\b(?:[nN]ame|key)"?(?:: |=)["']?([\w.-]{2,100})["']?,?\s{1,40}"?[vV]alue"?(: |=)/g,
];
const XML_ELEMENT = /<([\w.-]{2,100})>([^<\n\0]{1,4000})<\//dg;

const QUOTED_VALUE =
  /[bru]?(?:"((?:[^"\\\n\0]|\\.){0,4000})"|'([^'\n\0]{0,4000})'|`([^`\n\0]{0,4000})`|\\+"([^"\n\0]{0,4000}?)\\+")/dy;
const BLOCK_VALUE = /[|>]-?\r?\n +(\S{1,4000})/dy;
const BARE_VALUE = /["']?((?:[^\s"'`\\\0&;]|[&;](?![\w .-]{1,40}=|[\s&"'\0]|$)){1,4000})/dy;
const REMAINING_WORDS = /(?: [\p{L}\d!@$%^*_.-]{1,40}){1,8}(?=\r?\n|$| #)/uy;
const LINE_PREFIX = /(?:^|\n|\\n)(?:[\w./-]*[:-]?\d+[:\t-]|[\w./-]+:)?[\s+#>-]*(?:export )?$/;

const EXPRESSION = /^[!&*@:($]*[A-Za-z_]\w*(?:(?:\??\.|::|->)[#$]?[A-Za-z_]\w*)*[!?]?(?:[([<]|[,)}\]]*$)/;
const CALL_OR_TYPE = /[([<]|^(?:\w+\.)?[A-Za-z][a-z]+\d*(?:[A-Z][a-z]{2,}\d*)+$/;
const CODE_OPERAND =
  /^(?:os|process|self|this|settings|config|env|var|secrets|import)\.|^[a-z_.]+[([]|^\w+\.\w+=\w|^[([{]/;
const PROSE_WORD =
  /\b(?:the|an?|of|to|is|are|for|in|if|or|and|not|no|must|be|with|from|as|new|await|command|options?|flags?|arguments?)\b/i;
const LOCATION =
  /^(?:(?:~|\.{1,2})?\/[\w.-]+(?:\/[\w.-]+)*\/?$|[A-Z]:\\|\w+:\/\/)|^[\w./-]+\.(?:json|pem|key|txt|ya?ml|[jt]s|py)$/;

interface Assignment {
  name: string;
  value: string;
  /** `literal`: quoted, or a whole configuration line. `environment`: NAME=value. `bare`: possibly an expression. */
  syntax: 'literal' | 'environment' | 'bare';
}

function matchAt(pattern: RegExp, text: string, index: number) {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

function isSecretValue({ name, value, syntax }: Assignment, nameClass: NameClass): boolean {
  if (value.length < 3 || isPlaceholder(value) || /^sha\d+[-:]/.test(value)) return false;
  if (
    LOCATION.test(value) &&
    !(/^\/[^.]+$/.test(value) && /\d/.test(value) && isRandom(value) && !/PWD/.test(name))
  )
    return false;
  if (/^key$/i.test(name)) return /^(?=.*[a-z])(?=.*[A-Z])[\w-]{24,}$/.test(value) && isRandom(value);
  if (syntax !== 'literal' && CODE_OPERAND.test(value)) return false;
  if (syntax === 'bare' && EXPRESSION.test(value)) {
    if (CALL_OR_TYPE.test(value)) return false;
    return (
      isRandom(value) ||
      (nameClass === 'password' &&
        /^[a-z]{3,}\d+[a-z\d]*!?$/i.test(value) &&
        !/^(?:pass|pwd|arg|val)/.test(value))
    );
  }
  if (nameClass === 'key' && syntax !== 'environment' && /[^\w+/=.:%-]/.test(value)) return false;
  if (isRandom(value)) return true;
  if (nameClass === 'key') return syntax === 'environment' && isComplex(value);
  if (nameClass === 'token' && syntax !== 'environment') {
    if (/secret(?:.?key)?$|api.?key$/i.test(name) && syntax === 'literal')
      return value.length >= 8 && !isLabel(value);
    return isComplex(value) && !/[([{]/.test(value);
  }
  if (nameClass === 'token') return value.length >= 6;
  return (
    syntax === 'environment' ||
    (!isLabel(value) && (syntax === 'literal' || isComplex(value) || /^\d{4,}$/.test(value)))
  );
}

/** Whether `value` is a UI string, a description or an identifier that refers to a secret. */
function isLabel(value: string): boolean {
  if (/^[A-Z]+(?:_[A-Z]+)+$|^(?:%s\W?)+$/.test(value)) return true;
  if (/\s/.test(value) && (PROSE_WORD.test(value) || /password|[.:]$/i.test(value))) return true;
  return (
    /^[a-z_.#-]*(?:password|passphrase|secret|key)[a-z_.-]*$/i.test(value) &&
    /[A-Z_.#]|^password$/.test(value)
  );
}

/** Returns the finding's attributes if `assignment` assigns a secret. */
export function classifyAssignment(assignment: Assignment, inCredentialFile = false) {
  const nameClass = classifyName(assignment.name);
  if (!nameClass || !isSecretValue(assignment, nameClass)) return undefined;
  const { name, value, syntax } = assignment;
  const isRealistic = nameClass === 'password' ? isComplex(value) : isRandom(value);
  const isEnvironmentSecret =
    syntax === 'environment' && value.length >= 8 && (nameClass === 'password' || /\d/.test(value));
  return {
    kind: nameClass === 'password' ? 'password' : 'secret',
    name: name.replace(/^-+/, ''),
    isConfident: !isExample(value) && (inCredentialFile || isRealistic || isEnvironmentSecret),
  };
}

/** Parses the value that follows `nameMatch`, and returns its range and syntax. */
function parseValue(text: string, nameMatch: RegExpExecArray, inCredentialFile: boolean) {
  const [whole, name = '', separator = ''] = nameMatch;
  const index = nameMatch.index + whole.length;
  const isEnvironment = separator === '=' && /^n?[A-Z][A-Z\d_]+$/.test(name);
  const prefix = text.slice(Math.max(0, nameMatch.index - 120), nameMatch.index);
  // In input("Password: "), the quote after the separator closes a string.
  const isClosingQuote =
    /["']/.test(text.charAt(index)) && /^["'](?:[),;]|\s?\+ |\s|$)/.test(text.slice(index, index + 4));
  if (isClosingQuote) return undefined;

  const quoted = matchAt(QUOTED_VALUE, text, index) ?? matchAt(BLOCK_VALUE, text, index);
  const range = (quoted ?? matchAt(BARE_VALUE, text, index))?.indices!.findLast(Boolean);
  if (!range) return undefined;
  const start = range[0];
  let end = range[1];
  if (quoted) return { start, end, syntax: isEnvironment ? 'environment' : 'literal' } as const;

  const startsLine = LINE_PREFIX.test(prefix);
  const remaining = (startsLine && matchAt(REMAINING_WORDS, text, end)?.[0]) || '';
  if (isEnvironment) {
    // In `NAME=value command`, the remaining words are a command line.
    const isPassphrase = /^[a-z]+(?: [a-z\d]+){2,}$/i.test(text.slice(start, end) + remaining);
    const isCommand = /^ (?:npm|npx|node|python\d?|psql|mysql|docker|make|go|cargo|yarn|pnpm|bash|sh)\b/.test(
      remaining,
    );
    if ((isPassphrase && !isCommand) || inCredentialFile) end += remaining.length;
    return { start, end, syntax: 'environment' } as const;
  }
  const line = text.slice(start, end) + remaining;
  const endsLine = /^(?:[\r\n]|$| #)/.test(text.slice(start + line.length, start + line.length + 2));
  const isIniSection = /(?:^|\n)\[[\w .-]+\]\r?\n/.test(prefix);
  const isConfigurationLine =
    startsLine && endsLine && (inCredentialFile || isIniSection || /^(?:: +|=)$/.test(separator));
  if (isConfigurationLine && /^[a-z\d][a-z\d -]*$/.test(line))
    return { start, end: start + line.length, syntax: 'literal' } as const;
  const isConnectionString = separator === '=' && /(?:[;?&]|\b(?:user|host|dbname)=[^\s,]+ )$/.test(prefix);
  const isFlag = /^--\w/.test(name) && (separator === '=' || (!startsLine && !PROSE_WORD.test(line)));
  if (isConnectionString || isFlag) {
    const linkEndIndex = line.search(/\)(?:[\].,]|$)/);
    return {
      start,
      end: linkEndIndex < 0 ? end : Math.min(end, start + linkEndIndex),
      syntax: 'literal',
    } as const;
  }
  // Inside a line of code, the value ends with the enclosing argument or property.
  const terminatorIndex = line.search(startsLine && endsLine ? /[,;]$/ : /[,;)}\]]|\?\w+:/);
  if (terminatorIndex >= 0) end = Math.min(end, start + terminatorIndex);
  return { start, end, syntax: 'bare' } as const;
}

/** Finds values that are assigned to a name such as `DB_PASS`, `apiKey` or `--password`. */
export function* findAssignments(text: string, inCredentialFile: boolean): Generator<CredentialFinding> {
  for (const pattern of NAME_PATTERNS) {
    let previousEnd = 0;
    for (const match of text.matchAll(pattern)) {
      const name = match[1]!;
      if (match.index < previousEnd || !classifyName(name)) continue;
      const parsed = parseValue(text, match, inCredentialFile);
      if (!parsed) continue;
      const { start, end, syntax } = parsed;
      const attributes = classifyAssignment(
        { name, value: text.slice(start, end), syntax },
        inCredentialFile,
      );
      // Skipping a long rejected value keeps a line of repeated names linear.
      if (attributes || end - start > 300) previousEnd = end;
      if (attributes) yield { start, end, ...attributes };
    }
  }
  for (const { start, end, value, match } of matchValues(text, XML_ELEMENT)) {
    const attributes = classifyAssignment({ name: match[1]!, value, syntax: 'literal' }, inCredentialFile);
    if (attributes) yield { start, end, ...attributes };
  }
}
