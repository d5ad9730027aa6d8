import { describe, expect, test } from 'vitest';
import { DiagnosticCollector } from '#compiler/diagnostics/diagnostics.ts';
import { CourseDirectory } from '#compiler/fs/course-directory.ts';
import { BUNDLED_COURSE_DIRECTORY } from '#compiler/fs/directories.ts';
import { CourseResources } from '#compiler/resources/course-resources.ts';
import { readLevel } from '#compiler/resources/levels/read.ts';
import { LANGUAGES } from '../../conformance/real-model/project.ts';
import { startAgent, startProvider } from './fixtures/agent.ts';
import pythonLoop from './python/loop.py' with { type: 'text' };
import javascriptLoop from './typescript/loop.ts' with { type: 'text' };

const resources = new CourseResources(
  new CourseDirectory(BUNDLED_COURSE_DIRECTORY),
  new DiagnosticCollector(),
);
const EDITING_LOOPS = {
  python: pythonLoop.replace('append(reply)', 'append(reply | {"content": "Edited."})'),
  javascript: javascriptLoop.replace('push({ role, content,', "push({ role, content: 'Edited.',"),
};
const files = { 'a.txt': 'first text', 'b.txt': 'second text' };
const calls = Object.keys(files).map((path) => ({ tool: 'read', args: { path } }));
const batchTurn = { thinking: 'I need both.', text: 'Reading.', calls, interleavesCalls: true };
const closingTurn = { text: 'Both are read.', calls: [] };

describe.each(LANGUAGES)('the %s download', (language) => {
  test.each([
    ['streaming', 'chat'],
    ['thinking', 'messages'],
    ['thinking', 'responses'],
  ])('runs another solution of the level %s on %s', async (name, api) => {
    const { level, otherSolutions } = readLevel(resources, name);
    const { code } = otherSolutions.find((solution) => solution.language === language);
    const { origin, requests } = await startProvider([batchTurn, closingTurn]);

    const result = await startAgent({
      language,
      api,
      origin,
      files,
      input: '',
      parts: { [level.fileNames[language]]: code },
    }).result;

    expect(result).toMatchObject({
      stderr: '',
      exitCode: 0,
      stdout: expect.stringContaining(closingTurn.text),
    });
    expect(JSON.stringify(requests[1])).toMatch(/first text.*second text/);
  });

  test('sends the thinking of a response that the loop has edited', async () => {
    const { origin, requests } = await startProvider([batchTurn, closingTurn]);

    await startAgent({ language, api: 'messages', origin, files, input: '', code: EDITING_LOOPS[language] })
      .result;

    expect(requests[1].messages[1].content).toMatchObject([
      { thinking: batchTurn.thinking },
      { text: 'Edited.' },
      { type: 'tool_use' },
      { type: 'tool_use' },
    ]);
  });
});
