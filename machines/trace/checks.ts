import { getCallBeat, getPrimaryArgument } from './calls.ts';
import type { CallRecord } from './trace.ts';

/** Each pattern is anchored with `^` to the start of a trimmed line, so a test name that mentions errors does not match. */
const FAILURE_LINE_PATTERNS = [
  // Diagnostics with a location: tsc, gcc, clang, javac, mypy, pyright, dotnet, swiftc.
  /^\S+(?:\(\d+,\d+\):|:\d+:|:\d+ -) (?:fatal )?error\b/,
  /^(?:error (?:TS|CS)\d+:|error\[E\d+\]|error: (?:could not compile|test failed))/,
  // ESLint's diagnostics, those of flake8, Ruff and Pylint, and those of the Go compiler.
  /^\d+:\d+ +error {2}/,
  /^\S+\.py:\d+:\d+: [EF]\d{3,4}\b/,
  /^\S+\.go:\d+:\d+: /,
  // Counts of errors.
  /^Found (?:\d+ warnings? and )?[1-9]\d* errors?\b/,
  /^✖ \d+ problems? \([1-9]/,
  /^[1-9]\d* errors?(?: generated\.|, \d+ warnings?.*)?$/,
  // Counts of failed tests: Mocha, Playwright, Bun, RSpec, Minitest, ExUnit, Maven, PHPUnit, node:test.
  /^[1-9]\d* (?:failing|failed|fail)$/,
  /^\d+ (?:examples?|tests?|runs?|specs?), (?:\d+ \w+, )*[1-9]\d* (?:failures?|errors?)\b/,
  /^(?:Tests|Test Files|Test Suites|Tests run):? .*(?:\b[1-9]\d* failed|(?:Failures|Errors): [1-9])/,
  /^[ℹ#] fail [1-9]/,
  // Failed tests, if the summary was filtered out.
  /^(?:(?:FAILED|ERROR) \S+\.py\b|--- FAIL: |FAIL(?:$|\s+\S*[./]\w))/,
  // Package managers and build tools.
  /^(?:npm (?:error|ERR!) |ELIFECYCLE\b|error Command failed|error: script ".*" exited with code)/,
  /^(?:g?make(?:\[\d+\])?: \*\*\* |(?:\[INFO\] )?BUILD FAIL(?:ED|URE)\b|Build FAILED|Failed to compile|error during build:)/,
];

const FAILURE_LINE_PATTERN = new RegExp(
  `^(?:${FAILURE_LINE_PATTERNS.map(({ source }) => source.slice(1)).join('|')})`,
);

/** Only this prefix of a line is matched, which bounds the cost of backtracking. */
const MAX_LINE_LENGTH = 400;

/** The first or last line with which an agent reports a command that was aborted or denied. */
const ABORT_LINE_PATTERN =
  /^(?:Command (?:aborted|interrupted by the user|was cancelled)|(?:Operation|Tool execution) (?:was )?(?:aborted|cancelled|interrupted)|aborted(?: by user|$)|exec command rejected|\[(?:Request interrupted|Operation Cancelled)|The user (?:doesn't want to proceed|rejected permission))/i;

/** The result of a command that Claude Code left running, which has no exit status. Captures the task's id. */
export const BACKGROUND_START_PATTERN = /^Command [^\n]{0,200}?background[^\n]{0,100}?\bID: ([\w-]+)/;
/** Ends the result of a command that was still running when its log last reported on it. */
export const NO_EXIT_STATUS_LINE = '[The log has no exit status for this command]';

/** `grep` exits with status 1 if it prints nothing, whatever the status of the check before it. */
const FINAL_GREP_PATTERN = /(?<!\|)\|\s*(?:e?grep|rg)\s(?:[^|;&"'\n]|"[^"]*"|'[^']*')*$/;
const EMPTY_OUTPUT_PATTERN = /^(?:\(no output\)\s*)?(?:(?:Command exited with|Exit) code:? 1)?$/;

/** Whether a call is a check with a result, and was not aborted, denied or left running. */
export function isCompletedCheck({ call, result }: CallRecord): boolean {
  if (!result || result.cause || getCallBeat(call) !== 'verify') return false;
  const text = result.text.trim();
  if (BACKGROUND_START_PATTERN.test(text) || text.endsWith(NO_EXIT_STATUS_LINE)) return false;
  const outerLines = [text, text.slice(text.lastIndexOf('\n') + 1)];
  return !(result.isError && outerLines.some((line) => ABORT_LINE_PATTERN.test(line)));
}

const hasFailureLine = (output: string) =>
  output.split('\n').some((line) => FAILURE_LINE_PATTERN.test(line.trim().slice(0, MAX_LINE_LENGTH)));

/** Whether a completed check failed, by its exit status or, because a pipe can hide that, by its output. */
export function isFailedCheck(record: CallRecord): boolean {
  const { call, result } = record;
  if (!result || !isCompletedCheck(record)) return false;
  if (result.isError)
    return !(
      EMPTY_OUTPUT_PATTERN.test(result.text.trim()) && FINAL_GREP_PATTERN.test(getPrimaryArgument(call))
    );
  return (
    /\b[1-9]\d* (?:\w+ )?(?:failed|error)/.test(result.tests?.counts ?? '') || hasFailureLine(result.text)
  );
}
