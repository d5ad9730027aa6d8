import { parseTestReport, type TestRunner } from '#machines/command-analysis/test-report.ts';

type Replacement = [pattern: RegExp, replacement: string];

/** Applied to all output, because a pipe such as `| head` can remove the summary that identifies the test runner. */
const COMMON_REPLACEMENTS: Replacement[] = [
  [/ at 0x[\da-f]{6,}(?=[>,;])/gi, ''],
  [
    /(?<=\b(?:passed|failed|errors?|skipped|warnings?|deselected|tests?(?: ran)?)) in \d+(?:\.\d+)?s(?: \([\d:]+\))?(?=( =+)?$)/gm,
    '',
  ],
  [/^\S*\/python3[\d.]*\//gm, ''],
  [/^( *[✔✖﹣▶⚠✓✕] .*) \([\d.]+ ?m?s\)(?=$| #)/gm, '$1'],
  [/^( *[✓×❯↓] .*) \d+ms$/gm, '$1'],
  [/^(?:[ℹ#] duration_ms| +duration_ms:) [\d.]+(?:\n|$)/gm, ''],
  [/^( *--- (?:PASS|FAIL|SKIP): .*) \([\d.]+s\)$/gm, '$1'],
  [/^((?:ok {2}|FAIL)\t\S+)\t(?:[\d.]+s|\(cached\))/gm, '$1'],
  [/^( +Finished .* target\(s\)) in [\dm. ]+s$/gm, '$1'],
  [/^( +Running .*\/deps\/\w+)-[\da-f]{16}/gm, '$1'],
  [/^(thread '.*') \(\d+\)(?= panicked)/gm, '$1'],
  [/^(test result: .*); finished in [\d.]+s$/gm, '$1'],
  [/^\(node:\d+\)/gm, '(node)'],
];

const RUNNER_REPLACEMENTS: Partial<Record<TestRunner, Replacement[]>> = {
  pytest: [
    [/^(?:platform \w+ -- Python |cachedir: |rootdir: |configfile: |plugins: |testpaths: ).*\n/gm, ''],
    [/^={3,} (.*) ={3,}$/gm, '===== $1 ====='],
  ],
  // Performance hints can follow the duration, each with a label that is right-aligned to 11 columns.
  vitest: [[/^ +Start at {2}.*\n +Duration {2}.*(?:\n+[ A-Za-z]{11} {2}\S.*)*\n?/gm, '']],
  jest: [
    [/^Time: +[\d.]+ m?s.*\n?/gm, ''],
    [/^((?:PASS|FAIL) .*) \([\d.]+ s\)$/gm, '$1'],
  ],
};

/** Text that is recorded but not compared: it depends on the tool's version, the build cache or the machine's speed. */
const UNCOMPARED_PATTERNS: Partial<Record<TestRunner, RegExp>> = {
  node: /^.*[( ]node:[\w/]+:\d+:\d+.*$|^ +(?:at )?(?:async )?(?:new Promise|Array\.\w+|Promise\.all) \(.*$/gm,
  vitest: /^ RUN {2}v.*$|^ {2,}✓ .*$/gm,
  jest: /^ +at .*(?:node_modules\/|node:).*$/gm,
  go: /^go: downloading .*$|^=== (?:PAUSE|CONT|NAME) .*$|\b0x[\da-f]+\??|(?<=goroutine )\d+/gm,
  cargo: /^ +(?:Compiling|Finished|Blocking|Updating|Locking|Adding|Download(?:ing|ed)) .*$/gm,
};

/** These run files or tests in parallel, and print each result when it is ready. */
const UNORDERED_RUNNERS: TestRunner[] = ['vitest', 'jest', 'go', 'cargo'];

/** `output` as a run file stores it: without test durations, memory addresses or trailing whitespace. */
export function normalizeOutput(output: string): string {
  const text = output
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .join('\n');
  const runners = parseTestReport(text)?.runners ?? [];
  return [...COMMON_REPLACEMENTS, ...runners.flatMap((runner) => RUNNER_REPLACEMENTS[runner] ?? [])]
    .reduce((result, [pattern, replacement]) => result.replace(pattern, replacement), text)
    .replace(/(?<!\n)\n+$/, '\n');
}

/** pytest's layout changes between releases, so only counts, verdicts and each failure's line and reason are compared. */
function listPytestLines(lines: string[], counts: string): string[] {
  const extractKey = (line: string, index: number) =>
    /^(\S+::\S+ [A-Z]+)\b/.exec(line)?.[1] ??
    /^((?:FAILED|ERROR) \S+)/.exec(line)?.[1] ??
    /^((?:\S+\.py )?[.FEsxX]+) +\[ *\d+%\]$/.exec(line)?.[1] ??
    /(collected \d+ items?)/.exec(line)?.[1] ??
    (/^>/.test(line) || (/^E /.test(line) && !/^E\b/.test(lines[index - 1] ?? '')) ? line : undefined);
  return [
    ...lines.flatMap((line, index) => extractKey(line, index) ?? []),
    counts.replace(/, \d+ warnings?/, ''),
  ];
}

/** The lines of `output` that must match for a recording to be true. */
export function listComparedLines(output: string): string[] {
  let text = normalizeOutput(output);
  const { runners = [], counts = '' } = parseTestReport(text) ?? {};
  if (runners.join() === 'pytest') return listPytestLines(text.split('\n'), counts);
  for (const pattern of runners.flatMap((runner) => UNCOMPARED_PATTERNS[runner] ?? []))
    text = text.replace(pattern, '');
  return text.split('\n').filter(Boolean);
}

/** The items of `lines` that are left after removing one occurrence for each item of `otherLines`. */
function subtractLines(lines: string[], otherLines: string[]): string[] {
  const occurrences = Map.groupBy(otherLines, (line) => line);
  return lines.filter((line) => occurrences.get(line)?.pop() === undefined);
}

/** The first difference between two outputs. A property is `undefined` if that output has no corresponding line. */
export function findOutputMismatch(recordedOutput: string, actualOutput: string) {
  let [recorded, actual] = [listComparedLines(recordedOutput), listComparedLines(actualOutput)];
  if (parseTestReport(actualOutput)?.runners.some((runner) => UNORDERED_RUNNERS.includes(runner)))
    [recorded, actual] = [subtractLines(recorded, actual), subtractLines(actual, recorded)];
  const index = [...recorded, undefined].findIndex((line, lineIndex) => line !== actual[lineIndex]);
  return index === -1 ? undefined : { recorded: recorded[index], actual: actual[index] };
}
