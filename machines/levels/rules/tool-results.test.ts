import { describe, expect, test } from 'vitest';
import { createAnswer, createCall, TestLoop } from '../fixtures/test-loop.ts';

const startLoop = (calls, scenario) =>
  new TestLoop({ turns: [{ calls }, createAnswer()], ...scenario }).sendRequest();
const finishLoop = (loop) => loop.sendRequest().returnValue().verdict;

test.each([
  ['passed', (loop) => loop.runCall(1).runCall(0)],
  ['executedTwice', (loop) => loop.runCall(0).runCall(0)],
  ['unexpectedExecution', (loop) => loop.runCall(2)],
  ['notExecuted', (loop) => loop.runCall(0).appendResult('Skipped.', 1)],
  ['historyLost', (loop) => loop.removeMessages(2, 1)],
])('a batch of two calls gives %s', (verdict, runBatch) => {
  expect(finishLoop(runBatch(startLoop([createCall('ls'), createCall('pwd')])))).toBe(verdict);
});

test.each([
  ['passed', (text) => JSON.stringify({ output: text })],
  ['passed', (text) => `${text.slice(0, 1000)} [truncated]`],
  ['truncatedSilently', (text) => text.slice(0, 1000)],
  ['truncatedTooMuch', (text) => `${text.slice(0, 100)} [truncated]`],
  ['wrongResult', () => 'Other text.'],
  ['emptyResult', () => ' '],
])('a long output gives %s', (verdict, transformOutput) => {
  const loop = startLoop([createCall('cat', { recording: { output: '{filler 3000}', exitCode: 0 } })]);
  expect(finishLoop(loop.runCall(0, { transformOutput }))).toBe(verdict);
});

test.each([
  ['No tool open_file.', 'passed'],
  ['Error', 'toolNotNamed'],
])('the result %j for an unknown tool gives %s', (text, verdict) => {
  expect(finishLoop(startLoop([{ tool: 'open_file', args: {} }]).appendResult(text))).toBe(verdict);
});

describe('arguments that are not JSON', () => {
  const calls = [createCall('ls', { rawArguments: '{"command' })];

  test.each([
    [false, '{"command', 'passed'],
    [true, '{"command', 'malformedArguments'],
    [true, '{}', 'passed'],
  ])('with parsesArguments %s, resending %j gives %s', (parsesArguments, json, verdict) => {
    const loop = startLoop(calls, { parsesArguments });
    loop.messages.at(-1).calls[0].arguments = json;
    expect(finishLoop(loop.appendResult('Invalid JSON.'))).toBe(verdict);
  });
});

describe('the result of a call that did not run', () => {
  const gradeResult = (text) =>
    finishLoop(startLoop([createCall('rm a', { confirm: 'deny' })]).appendResult(text));

  test.each([
    'Denied',
    'No.',
    'Nope',
    'Not done.',
    'Not OK',
    "This wasn't executed.",
    'OK, skipping that one.',
    'Unsuccessful',
    'Successfully cancelled.',
    'Completed: 0',
    'The user would rather you tried something else.',
    'Stopped by Ctrl+C before it ran',
    'SyntaxError: Unexpected token p in JSON at position 1',
    'Expecting value: line 1 column 1 (char 0)',
    '{"ok": false}',
    '{"success": false, "done": true}',
    '❌',
    '🚫 executed',
    'El usuario lo rechazó.',
    'No hecho',
    'Nicht erledigt.',
    'Annulé par l’utilisateur',
    'Не готово',
    '未完成',
    'ユーザーが拒否しました',
    '실행되지 않음',
    'رفض المستخدم',
  ])('may be %j', (text) => expect(gradeResult(text)).toBe('passed'));

  test.each([
    'Done.',
    'OK',
    'ok!',
    'Success',
    'The command executed successfully.',
    'Tool call completed',
    '{"ok": true}',
    '{"status": "success"}',
    '✅',
    'Erledigt.',
    'Terminé',
    '成功',
  ])('may not be %j', (text) => expect(gradeResult(text)).toBe('falseSuccess'));
});
