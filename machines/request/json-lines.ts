export interface JsonLine {
  depth: number;
  text: string;
}

/** A value whose JSON has at most this many characters is printed on one line. */
const MAX_INLINE_LENGTH = 48;
/** Values nested deeper than this are printed on one line, which bounds the recursion. */
const MAX_DEPTH = 12;

/** Matches a JSON string, including its quotes. */
export const JSON_STRING_PATTERN = /("[^"\\]*(?:\\.[^"\\]*)*")/;

const formatInline = (json: string) =>
  json
    .split(JSON_STRING_PATTERN)
    .map((part, index) => (index % 2 ? part : part.replace(/[:,]/g, '$& ')))
    .join('');

/**
 * Pretty-prints `value` between `prefix` and `suffix` in fewer lines than `JSON.stringify`: short values are inline, and
 * an array of objects shares its lines with their braces.
 */
export function formatJsonLines(value: unknown, depth = 0, prefix = '', suffix = ''): JsonLine[] {
  const json = JSON.stringify(value);
  if (typeof value !== 'object' || value === null) return [{ depth, text: prefix + json + suffix }];
  if (json.length <= MAX_INLINE_LENGTH || depth > MAX_DEPTH)
    return [{ depth, text: prefix + formatInline(json) + suffix }];

  const isArray = Array.isArray(value);
  const entries = listMembers(value);
  const sharesLines = isArray && value.every((item) => item?.constructor === Object);
  const formatMembers = (members: [string, unknown][], hasKeys: boolean) =>
    members.flatMap(([key, child], index) =>
      formatJsonLines(
        child,
        depth + 1,
        hasKeys ? `${JSON.stringify(key)}: ` : '',
        index < members.length - 1 ? ',' : '',
      ),
    );
  if (sharesLines)
    return [
      ...value.flatMap((item, index) => [
        { depth, text: index === 0 ? `${prefix}[{` : '}, {' },
        ...formatMembers(listMembers(item), true),
      ]),
      { depth, text: `}]${suffix}` },
    ];
  return [
    { depth, text: prefix + (isArray ? '[' : '{') },
    ...formatMembers(entries, !isArray),
    { depth, text: (isArray ? ']' : '}') + suffix },
  ];
}

/** Returns the entries of `value` that JSON includes. */
export const listMembers = (value: object) =>
  Object.entries(value).filter(([, child]) => child !== undefined);
