import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createTempDirectory } from '#compiler/course/fixtures/courses.ts';
import {
  createAssistantEntry,
  createLog,
  createResultEntry,
  createUserEntry,
} from '#lib/logs/fixtures/pi.ts';

const PASSWORD = 'kT9vQ2xLm7Zp';

test('analyze prints the same findings as text and as JSON, with credentials masked', () => {
  const turn = [
    createAssistantEntry([['bash', { command: `DB_PASS=${PASSWORD} ./run` }]]),
    createResultEntry(0, 'no'),
  ];
  const directory = createTempDirectory({
    'log.jsonl': createLog([createUserEntry('Go.'), ...turn, ...turn]),
  });
  const analyzeLog = (...flags) =>
    execFileSync(process.execPath, ['cli/bin.mjs', 'analyze', join(directory, 'log.jsonl'), ...flags], {
      encoding: 'utf8',
    });
  const [text, report] = [analyzeLog(), JSON.parse(analyzeLog('--json'))];
  expect(report).toMatchObject({
    agent: 'Pi',
    turnCount: 2,
    usage: { inputTokens: 2000 },
    findings: [{ kind: 'repeatedCalls', lesson: 'stuck-loops', evidence: [{ turn: 2 }] }],
  });
  expect(text).toContain(
    `[1] ${report.findings[0].summary}\n   Turn 2: ${report.findings[0].evidence[0].text}`,
  );
  expect(text).not.toContain(PASSWORD);
});

test('analyze ranks the sessions and the causes in a directory', () => {
  const turn = [createAssistantEntry([['bash', { command: 'ls' }]]), createResultEntry(0, 'a')];
  const createSession = (turnCount) =>
    createLog([createUserEntry('Go.'), ...Array.from({ length: turnCount }, () => turn).flat()]);
  const directory = createTempDirectory({
    'a.jsonl': createSession(1),
    'b.jsonl': createSession(2),
    'project/c.jsonl': createSession(3),
    'settings.json': '{}',
  });
  const output = execFileSync(process.execPath, ['cli/bin.mjs', 'analyze', directory, '--json']);
  expect(JSON.parse(output.toString())).toMatchObject({
    sessions: [{ path: 'project/c.jsonl' }, { path: 'b.jsonl' }, { path: 'a.jsonl' }],
    causes: [{ kind: 'repeatedCalls', paths: ['project/c.jsonl', 'b.jsonl'] }],
    skippedFiles: [{ path: 'settings.json' }],
  });
});

const UNKNOWN_TURN = [createAssistantEntry([['run_ci', {}]]), createResultEntry(0, 'ok')];
const SHELL_TURN = [createAssistantEntry([['bash', { command: 'ls' }]]), createResultEntry(0, 'a')];
const REPEATING_LOG = createLog([createUserEntry('Go.'), ...SHELL_TURN, ...SHELL_TURN]);
const analyzePath = (path) =>
  execFileSync(process.execPath, ['cli/bin.mjs', 'analyze', path], { encoding: 'utf8' });

test('a directory report names causes, incomplete sessions and skipped files', () => {
  const output = analyzePath(
    createTempDirectory({
      'a.jsonl': REPEATING_LOG,
      'b.jsonl': createLog([createUserEntry('Go.'), ...UNKNOWN_TURN]),
      'c.json': '{}',
      'd.json': '{}',
      'subagents/agent-a1.meta.json': '{}',
    }),
  );
  expect(output).toContain('Repeated tool calls: in 1 of 2 sessions');
  expect(output).toMatch(/missing from 1 session\..*\n {3}b\.jsonl\n/);
  expect(output).toMatch(/Skipped 2 files: This is not a log.*\n {3}c\.json\n {3}d\.json\n$/);
});

test('a directory with one session gives its full report', () => {
  const directory = createTempDirectory({ 'a.jsonl': REPEATING_LOG });
  expect(analyzePath(directory)).toBe(`a.jsonl\n\n${analyzePath(join(directory, 'a.jsonl'))}`);
});
