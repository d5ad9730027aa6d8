import { isShellCall } from '../tools/registry.ts';
import type { TestSummary } from '../types/events.ts';
import type { ScriptedCall } from '../types/run-script.ts';

export type TestRunner = 'pytest' | 'unittest' | 'node' | 'vitest' | 'jest' | 'go' | 'cargo';

export interface TestReport extends TestSummary {
  runners: TestRunner[];
}

/** Adds up the first capture group of every match. */
const sumMatches = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].reduce((sum, [, count]) => sum + Number(count), 0);

const joinLines = (text: string, pattern: RegExp) => text.match(pattern)?.join('\n') ?? '';

const formatCounts = (counts: Record<string, number>) =>
  Object.entries(counts)
    .flatMap(([label, count]) => (count > 0 ? `${count} ${label}` : []))
    .join(', ') || '0 passed';

const pluralize = (noun: string, count: number) => (count === 1 ? noun : `${noun}s`);

/** Counts from lines in the form "1 failed | 2 passed". A file that does not load fails without a failed test. */
function parseSummary(summary: string, fileSummary = '') {
  if (!summary) return undefined;
  const failed = sumMatches(summary, /\b(\d+) failed/g);
  const failedFiles = failed > 0 ? 0 : sumMatches(fileSummary, /\b(\d+) failed/g);
  return formatCounts({
    [`${pluralize('file', failedFiles)} failed`]: failedFiles,
    failed,
    passed: sumMatches(summary, /\b(\d+) passed/g),
    skipped: sumMatches(summary, /\b(\d+) (?:skipped|ignored)/g),
  });
}

function parsePytest(output: string) {
  const summary =
    /^(?:=+ )?(\d+ (?:failed|passed|errors?|skipped)(?:, \d+ \w+)*)(?: in [\d.]+s.*?)?(?: =+)?$/gm;
  return [...output.matchAll(summary)].at(-1)?.[1];
}

function parseUnittest(output: string) {
  const summary = joinLines(output, /^Ran \d+ tests?.*\n\n(?:OK|FAILED|NO TESTS RAN).*/gm);
  if (!summary) return undefined;
  // Each failed subtest counts as a failure, so the number that passed is unknown.
  const failed = sumMatches(summary, /(?:\(|, )(?:failures|errors|unexpected successes)=(\d+)/g);
  if (failed > 0) return formatCounts({ failed });
  const skipped = sumMatches(summary, /skipped=(\d+)/g);
  return formatCounts({ passed: sumMatches(summary, /^Ran (\d+)/gm) - skipped, skipped });
}

function parseNodeTest(output: string) {
  if (!/^[ℹ#] pass \d+\n[ℹ#] fail \d+$/m.test(output)) return undefined;
  const sumField = (name: string) => sumMatches(output, new RegExp(`^[ℹ#] ${name} (\\d+)$`, 'gm'));
  return formatCounts({
    failed: sumField('fail'),
    cancelled: sumField('cancelled'),
    passed: sumField('pass'),
    skipped: sumField('skipped'),
  });
}

/** Without `-v`, `go test` lists only packages and failed tests. */
function parseGoTest(output: string) {
  const countLines = (pattern: RegExp) => output.match(pattern)?.length ?? 0;
  const passedPackages = countLines(/^ok {2}\t\S+(?!.*no tests to run)(?:\s|$)/gm);
  const failedPackages = countLines(/^FAIL\t\S/gm);
  if (passedPackages + failedPackages === 0) return undefined;
  const [failed, passed] = [countLines(/^--- FAIL: /gm), countLines(/^--- PASS: /gm)];
  if (failed > 0 || (passed > 0 && failedPackages === 0))
    return formatCounts({ failed, passed, skipped: countLines(/^--- SKIP: /gm) });
  return formatCounts({
    [`${pluralize('package', failedPackages)} failed`]: failedPackages,
    [`${pluralize('package', passedPackages)} passed`]: passedPackages,
  });
}

const ERROR_MESSAGE = /^ *(?:\w*Error(?: \[\w+\])?: |error: '(?=.*'$))(.+?)(?:(?<=error: '.*)')?$/m;

const PARSERS: [TestRunner, parseCounts: (output: string) => string | undefined, reason: RegExp][] = [
  ['pytest', parsePytest, /^E {3,}(?:AssertionError: (?=assert))?(.+)/m],
  ['unittest', parseUnittest, /^\w*Error: (.+)/m],
  ['node', parseNodeTest, ERROR_MESSAGE],
  [
    'vitest',
    (output) =>
      parseSummary(
        joinLines(output, /^ +Tests {2}(?:\d.*\(\d+\)|no tests)$/gm),
        joinLines(output, /^ Test Files .*/gm),
      ),
    ERROR_MESSAGE,
  ],
  [
    'jest',
    (output) =>
      parseSummary(joinLines(output, /^Tests: .*\d total$/gm), joinLines(output, /^Test Suites: .*/gm)),
    /^ {2}● (?!Console).*\n\n +(.+)/m,
  ],
  ['go', parseGoTest, /^ +\S+_test\.go:\d+: (.+)(?=\n--- FAIL|\nFAIL)/m],
  [
    'cargo',
    (output) => parseSummary(joinLines(output, /^test result: .*/gm)),
    /^thread .* panicked at .*\n(.+)/m,
  ],
];

/** Matches the start of a line in every summary that `PARSERS` accept. */
const SUMMARY_START_PATTERN =
  /(?:=+ )?\d+ [fpes]|Ran |[ℹ#] pass| +Tests|Tests: |ok {2}\t|FAIL\t|test result/y;

/** Rules out most outputs without scanning their lines. */
function mayContainSummary(text: string): boolean {
  let lineStart = 0;
  do {
    SUMMARY_START_PATTERN.lastIndex = lineStart;
    if (SUMMARY_START_PATTERN.test(text)) return true;
    lineStart = text.indexOf('\n', lineStart) + 1;
  } while (lineStart > 0);
  return false;
}

/** The test results in a command's `output`, or `undefined` if no supported test runner printed a summary. */
export function parseTestReport(output: string): TestReport | undefined {
  const hasControlCharacters = output.includes('\u001b') || output.includes('\r');
  // oxlint-disable-next-line no-control-regex -- An imported log can contain ANSI color sequences.
  const text = hasControlCharacters ? output.replace(/\u001b\[[\d;]*m|\r/g, '') : output;
  if (!mayContainSummary(text)) return undefined;
  const reports = PARSERS.flatMap(([runner, parseCounts, reasonPattern]) => {
    const counts = parseCounts(text);
    if (!counts) return [];
    return {
      runner,
      counts,
      reason: /failed|error/.test(counts) ? reasonPattern.exec(text)?.[1] : undefined,
    };
  });
  if (reports.length === 0) return undefined;
  return {
    runners: reports.map(({ runner }) => runner),
    counts: reports.map(({ counts }) => counts).join('; '),
    reason: reports.find(({ reason }) => reason)?.reason,
  };
}

/** Whoever creates a call's result calls this, so that a lesson's page does not need the parsers. */
export function summarizeTests(call: { tool: string }, output = ''): TestSummary | undefined {
  const report = isShellCall(call) ? parseTestReport(output) : undefined;
  return report && { counts: report.counts, reason: report.reason };
}

export function addTestSummary<Call extends ScriptedCall>(call: Call): Call {
  const tests = summarizeTests(call, call.recording?.output);
  return tests ? { ...call, tests } : call;
}
