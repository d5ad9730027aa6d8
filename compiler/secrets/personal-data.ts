import { matchValues, type SecretFinding } from './finding.ts';

export const HOME_DIRECTORY = 'home directory';
const USER_NAME = 'user name';

const NAME = String.raw`[\p{L}\p{N}_](?:[\p{L}\p{M}\p{N}_.-]{0,62}[\p{L}\p{M}\p{N}_])?`;
const SEPARATOR = String.raw`(?:\\{1,4}|\\?/)`;
const PATH_START = String.raw`(?:(?<![\w.~\])}/\\-])|(?<=file://|://file|\\[nt]|\s-[ILv]|^[+-]|\n[+-]))`;

/** The whole match is a home directory, and its last group, if any, is the user name. */
const HOME_PATTERNS = [
  String.raw`${PATH_START}(?:/mnt/\w|/cygdrive/\w|/[a-z]|/var|/usr|/export|/System/Volumes/Data)?\\?/(?:home|Users)\\?/(${NAME}(?: \p{Lu}${NAME}(?=/))?)`,
  String.raw`\b[A-Za-z]:${SEPARATOR}(?:[Uu]sers|USERS|Documents and Settings)${SEPARATOR}(${NAME}(?:(?:[ ']${NAME}){1,2}(?=[\\/])|~\d)?)`,
  String.raw`\\{2,4}wsl(?:\$|\.localhost)${SEPARATOR}[\w.-]{1,40}${SEPARATOR}home${SEPARATOR}(${NAME})`,
  String.raw`${PATH_START}/root(?=/[\w.])`,
].map((source) => new RegExp(source, 'dgu'));
/** A path under `/home` is a URL route if a routing call precedes it, or if its second segment is a page's name. */
const ROUTE_PREFIX =
  /(?:\b(?:GET|POST|PUT|PATCH|DELETE) |(?:\b(?:fetch|get|post|goto|visit|route|redirect\w*|navigate\w*|(?:router|history)\.\w+|\w+Mapping)\(|\b(?:href|to|action|url|route|Route path)(?:=\{?|: | = ))["'`])$/i;
const PAGE_NAME =
  /^(?:dashboard|overview|settings|profiles?|index|about|accounts?|feed|search|login|logout|details?|news|messages|notifications|orders|products|cart|help|contact|welcome|inbox|explore|reports|analytics|billing|posts|tabs?\d?|list|edit|new|page|users)$/i;
const NOT_A_USER =
  /^(?:\d+|Shared|Public|Default|linuxbrew)$|\.(?:html?|php|[jt]sx?|css|json|md|png|svg|vue|py|txt)$/;

/** The last group is a user name. */
const USER_PATTERNS = [
  /%(?:25)?(?:2F|5C)(?:home|Users)%(?:25)?(?:2F|5C)((?:[\w.-]|%(?:20|[89A-F][\dA-F])){1,64})/dgi,
  /(?<![\w-])(?:[A-Z]-|-?-mnt-\w|-)?-(?:home|Users)-([\p{L}\p{N}_.]{1,64})(?=-|\/)/dgu,
  /(?:\/pytest-of-|(?<![\w.])\/(?:run\/)?media\/(?=[a-z][\w-]{0,32}\/[A-Z]))([\w.-]{1,64})/dg,
  /(?<![^\s"'=])~([a-z][\w-]{1,32})\/(?=[\w.])/dg,
  /%3A\/Users\/([\w.-]{1,64})/dgi,
  /^([a-z][\w.+-]{0,32}) +\d+ +\d+\.\d +\d+\.\d +\d+ +\d+ /dgm,
  /\b(?:USER|LOGNAME|SUDO_USER)=([a-z][\w.-]{0,32})(?=\s|$)/dg,
  /\b(?:uid|gid|groups)=\d{3,10}\(([\w.-]{1,32})\)/dg,
  /(?<![\w.-])([a-z][\w.-]{0,32})@[\w-]{1,64}(?::| MINGW64 )~/dg,
];
const LONG_LISTING =
  /[-dlcbps][-r][-w][-xsS][-r][-w][-xsS][-r][-w][-xtT][.+@]? +\d+ +([^\s[]{1,64}) +(?:([^\s[]{1,64}) +)?\d/dgu;
const SYSTEM_ACCOUNT =
  /^(?:root|staff|wheel|admin|users?|nobody|nogroup|daemon|www-data|docker|postgres|\d+)$/;

const EMAIL =
  /(?:(?<![\p{L}\p{N}_.%+\\-])|(?<=\\[nt]))[\p{L}\p{N}_][\p{L}\p{N}_.%+'-]{0,63}(?:@|%40)(?:[\p{L}\d-]{1,63}\.){1,6}(?:[A-Z]?[a-z]{2,24}|[A-Z]{2,24})(?![\w(-]|\.\w)/dgu;
const NOT_PERSONAL_EMAIL =
  /^(?:git|no-?reply|this|super|return|break|continue)@|[@.]example\.(?:com|org|net)$|\.(?:example|test|invalid|localhost|png|jpe?g|svg|webp|gif|[cm]?[jt]sx?|css|json|ya?ml|md|py|patch|tgz|service|weight)$|@(?:\d+\.(?:\d+|x)\b|self\.|[a-z]\.[a-z]{4,}$|openssh\.com)/i;

/**
 * Finds home directories, user names and email addresses. `userNames` collects the dash-joined name of each home
 * directory's user, which shows where `mary-jane` ends in a dash-joined path.
 */
export function* findPersonalData(text: string, userNames = new Set<string>()): Generator<SecretFinding> {
  for (const pattern of HOME_PATTERNS)
    for (const { end, value, match } of matchValues(text, pattern)) {
      const isRoute = ROUTE_PREFIX.test(text.slice(Math.max(0, match.index - 24), match.index));
      if (NOT_A_USER.test(value) || PAGE_NAME.test(value) || (isRoute && !userNames.has(value))) continue;
      userNames.add(value.replaceAll(/[ ._]/g, '-'));
      yield { start: match.index, end, kind: HOME_DIRECTORY };
    }
  for (const pattern of USER_PATTERNS)
    for (const { start, end, value } of matchValues(text, pattern)) {
      if (SYSTEM_ACCOUNT.test(value) || NOT_A_USER.test(value)) continue;
      const fullName = /^[^-]+-[\p{L}\p{N}]+/u.exec(text.slice(start, end + 64))?.[0] ?? '';
      yield { start, end: userNames.has(fullName) ? start + fullName.length : end, kind: USER_NAME };
    }
  for (const { indices } of text.matchAll(LONG_LISTING))
    for (const range of indices!.slice(1))
      if (range && !SYSTEM_ACCOUNT.test(text.slice(...range)))
        yield { start: range[0], end: range[1], kind: USER_NAME };
  for (const { start, end, value } of matchValues(text, EMAIL)) {
    const isUrlAuthority = /:\/\/(?:[^\s/"']*:[^\s/"']*)?$/.test(text.slice(Math.max(0, start - 200), start));
    if (!isUrlAuthority && !NOT_PERSONAL_EMAIL.test(value)) yield { start, end, kind: 'email' };
  }
}
