import { matchValues, type CredentialFinding } from './finding.ts';
import { isRandom } from './randomness.ts';
import { isComplex, isExample, isPlaceholder } from './values.ts';

const ARGUMENTS = String.raw`\b(?:[^\n\0|;&]|(?<=\\)\n){0,300}?`;
const ARGUMENT = String.raw`(?:'([^'\n\0]{1,200})'|"([^"\n\0]{1,200})"|([^\s"'\x60\\\0;-][^\s"'\x60\\\0;]{0,200}))`;

const createPattern = (source: string) => new RegExp(source, 'dg');
const createFlagPattern = (commands: string, flag: string) =>
  createPattern(String.raw`\b(?:${commands})${ARGUMENTS} ${flag}${ARGUMENT}`);

const URL_PASSWORD = /:\\?\/\\?\/[^\s:/"'\0]{0,100}:(?!\d{1,5}[/?#,])([^\s/"'\0]{1,200})@(?=[\w[$<{])/dg;
const LOCAL_HOST = /^@(?:127\.0\.0\.1|(?:[\w.-]+\.)?example\.\w+|[\w-]+)(?![\w.-])/;

/** The last group of each pattern is a password because of its position, whatever its value. */
const PASSWORD_PATTERNS = [
  createFlagPattern('mysql(?:dump|admin|import|sh)?|mariadb(?:-dump)?|7z', '-p'),
  createPattern(String.raw`\bsshpass -p ?${ARGUMENT}`),
  createFlagPattern(
    String.raw`(?:docker|podman|az|oc|registry|cf) login|mongo(?:sh|dump|restore|export|import)?(?= -| mongodb| \w+ -)`,
    '-p +',
  ),
  createFlagPattern('redis-cli', '-a +'),
  createFlagPattern('sqlcmd|bcp|zip|unzip|mosquitto_[ps]ub', '-P +'),
  createFlagPattern('ldap(?:search|add|modify|delete)', '-w +'),
  createPattern(String.raw`\bhtpasswd -\w{0,4}b\w{0,4} \S{1,200} \S{1,100} ${ARGUMENT}`),
  createPattern(
    String.raw`\b(?:curl|https?|xh)${ARGUMENTS} (?:-[a-zA-Z]{0,4}[uU] ?|-a |--(?:proxy-)?user[ =]|--auth[ =])(?:'[^:'\n\0]{0,100}:([^'\n\0]{1,200})'|"[^:"\n\0]{0,100}:([^"\n\0]{1,200})"|[^\s:\0]{0,100}:([^\s"'\x60\\\0]{1,200}))`,
  ),
  createPattern(String.raw`\becho (?:-n )?${ARGUMENT} ?\| ?(?:sudo -S|[^\n\0]{0,200}--password-stdin)`),
  createPattern(String.raw`(?: -pass(?:in|out)? pass:|\b(?:requirepass|masterauth) )${ARGUMENT}`),
  /\b(?:IDENTIFIED (?:WITH \w{1,40} )?BY|identified by|PASSWORD|with password) '([^'\n\0]{1,200})'/dg,
  createFlagPattern('smbclient|rpcclient', String.raw`-U ?[\w.\\/-]{1,100}%`),
  createFlagPattern('lftp', String.raw`-u [\w.@-]{1,100},`),
  createPattern(String.raw`\b(?:ConvertTo-SecureString(?: -String)?|vault login) ${ARGUMENT}`),
  /\becho ["']?[\w-]{1,32}:([^\s"'\0]{1,200})["']? ?\| ?(?:sudo )?chpasswd/dg,
  /(?:\bauth ?= ?|(?:Basic|Digest)Auth)\([^,()\n\0]{1,100}, ?["']([^"'\n\0]{1,200})["']\)/dg,
  /\.login\([^,()\n\0]{1,100}, ?["']([^\s"'\0]{8,200})["']\)/dg,
  // The output of a command that prints a password variable or file
  /\b(?:echo "?\$\{?|printenv |cat \S{0,99}?)\w{0,40}(?:PASSW(?:OR)?D|_PASS|passw(?:or)?d)[\w}"]{0,20}\n(?:\0\n(?:\w+\n\0\n)?)(?!output\n)([^\s:\0]{4,200})\s*(?:\0|$)/dg,
  /;(?:Pwd|PWD)=([^\s;"'\0]{1,200})/dg,
  createFlagPattern('gh secret set', '(?:--body|-b) '),
  createFlagPattern('nmcli', 'password '),
  createPattern(
    String.raw`\b(?:rabbitmqctl (?:add_user|change_password)|net user) [\w.-]{1,100} (?!/)${ARGUMENT}`,
  ),
  // /etc/shadow and .htpasswd
  /\w:(\$(?:[156y]|2[aby]|apr1)\$[\w./$=]{20,200})/dg,
  // .netrc
  /\b(?:machine\s{1,20}\S{1,200}|default)\s{1,20}(?:login\s{1,20}\S{1,200}\s{1,20})password[ \t]{1,20}([^\s"\\\0]{1,200})/dg,
  /\bmachine [\w-]{1,60}\.\S{1,200}\s{1,20}password ([^\s"\\\0]{1,200})/dg,
  // .pgpass
  /(?<![^\s:])(?:[a-z][\w.-]{0,200}|[\d.]{7,15}|\*):(?:[56]\d{3}|\*):(?:[a-z_][\w-]{0,63}|\*):(?:[a-z_][\w.@-]{0,63}|\*):([^\s\0]{1,200})(?=[\r\n]|$)/dg,
  // Go's MySQL driver and Oracle
  /\w:([^\s"':\0]{1,200})@(?:tcp|unix)\(/dg,
  /\b(?:jdbc:oracle:thin:|sqlplus )\w{1,60}\/([^\s@\0]{1,200})@/dg,
];

/** Token formats that Secretlint's preset lacks, or matches at one exact length only. */
const PROVIDER_TOKEN = createPattern(
  String.raw`(?:(?<![\w-])|(?<=\\n))(?:${[
    String.raw`(?:sk|xai|pplx|gl(?:pat|rt|dt|ptt)|xox[a-z]|pypi|nvapi|tvly|tskey|NRAK|PMAK|GOCSPX|xkeysib)-[\w-]{20,400}`,
    String.raw`(?:[sr]k_(?:live|test)|whsec|gh[pousr]|github_pat|npm|hf|gsk|r8|do[opr]_v1|sbp|sb_secret|nfp|pscale_\w{2,5}|sntry[su]|rubygems|lsv2|dckr_pat)_[\w-]{16,400}`,
    String.raw`(?:ya29|hv[sbr]|dp\.(?:pt|st))\.[\w.-]{24,2000}|SG\.[\w-]{20,24}\.[\w-]{39,50}`,
    String.raw`AIza[\w-]{35}|ATATT[\w=-]{30,400}|sq0(?:atp|csp)-[\w-]{22,50}|key-[a-f\d]{32}|[a-f\d]{32}-us\d\d?`,
    String.raw`AGE-SECRET-KEY-1[A-Z\d]{58}|(?:bot)?\d{8,10}:AA[\w-]{33}`,
    String.raw`eyJ[\w-]{8,2000}\.eyJ[\w-]{8,8000}\.[\w-]{8,2000}`,
    String.raw`LS0tLS1CRUdJTi(?:BSU0EgUFJJVkFURS|BQUklWQVRFIE|BFQyBQUklWQVRF|BPUEVOU1NIIFBS)[\w+/=]{40,20000}`,
  ].join('|')})`,
);

const AUTHORIZATION =
  /\bauthorization\\?["']?\]?\s?[:=,]\s?\\?["'`]?(?:basic|bearer|token|bot|api-?key) +([\w.~+/=:-]{8,8000})/dgi;
const URL_TOKEN =
  /(?::\/\/(?=[\w-]{20,200}(?::[\w-]*)?@)|\/api\/webhooks\/\d{1,30}\/|hooks\.slack\.com\/\w{1,20}\/)([\w/-]{20,200})/dg;

const KEY_MARKER = String.raw`[A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}`;
/** What can separate two lines of a key: quotes, a `file:line:` prefix or PEM headers. */
const KEY_GAP = String.raw`(?:(?!-----|[A-Za-z\d+/]{40})[^\0]){0,200}`;
const KEY_LINE = String.raw`[A-Za-z\d+/]{40,}(?![A-Za-z\d+/])={0,2}`;
/** A key whose start or end may be truncated. */
const PRIVATE_KEY = createPattern(
  String.raw`(?:-{4,5} ?BEGIN ${KEY_MARKER}|Private-Lines: \d+)(?:${KEY_GAP}${KEY_LINE}){1,600}(?:${KEY_GAP}-{4,5} ?END ${KEY_MARKER}|(?:\r?\n|\\n)[A-Za-z\d+/=]{1,39}(?=\r?\n|$))?|(?<![\w+/])${KEY_LINE}\r?\n(?:[A-Za-z\d+/=]{1,39}\r?\n)?-{4,5} ?END ${KEY_MARKER}`,
);

/** Finds credentials by their syntax: URLs, command lines, file formats and token prefixes. */
export function* findFormats(text: string, inCredentialFile: boolean): Generator<CredentialFinding> {
  for (const pattern of [URL_PASSWORD, AUTHORIZATION, ...PASSWORD_PATTERNS])
    for (const { start, end, value } of matchValues(text, pattern)) {
      if (isPlaceholder(value) || (pattern === AUTHORIZATION && /^(?:[a-z]+|[A-Z_]+)\.?$/.test(value)))
        continue;
      const isRemoteUrl = pattern === URL_PASSWORD && !LOCAL_HOST.test(text.slice(end, end + 200));
      const isConfident = !isExample(value) && (inCredentialFile || isRemoteUrl || isComplex(value));
      yield {
        start,
        end,
        kind: pattern === AUTHORIZATION ? 'authorization header' : 'password',
        isConfident,
      };
    }
  for (const { start, end, value } of matchValues(text, PRIVATE_KEY))
    if (value.split(/\s/).some(isRandom)) yield { start, end, kind: 'private key', isConfident: true };
  for (const pattern of [PROVIDER_TOKEN, URL_TOKEN])
    for (const { start, end, value } of matchValues(text, pattern))
      if (isRandom(value) && !isPlaceholder(value)) yield { start, end, kind: 'token', isConfident: true };
}
