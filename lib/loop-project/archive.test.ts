import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createTempDirectory } from '#compiler/course/fixtures/courses.ts';
import { DiagnosticCollector } from '#compiler/diagnostics/diagnostics.ts';
import { CourseDirectory } from '#compiler/fs/course-directory.ts';
import { BUNDLED_COURSE_DIRECTORY, PACKAGE_ROOT } from '#compiler/fs/directories.ts';
import { CourseResources } from '#compiler/resources/course-resources.ts';
import { readLevel } from '#compiler/resources/levels/read.ts';
import { validateRequest } from '#machines/levels/chat.ts';
import { ScriptedProvider } from '#machines/levels/provider.ts';
import { LOOP_FILE_NAMES } from '#machines/levels/scenario.ts';
import { createProjectArchive } from './archive.ts';

const resources = new CourseResources(
  new CourseDirectory(BUNDLED_COURSE_DIRECTORY),
  new DiagnosticCollector(),
);
const { run } = resources.runLoader.loadRun('login-fix');

/** Serves the login run's responses on 127.0.0.1, after `errors`. */
async function startProvider(errors) {
  const turns = run.turns.map(({ text, calls }, index) => ({
    text,
    errors: index === 0 ? errors : [],
    calls: calls.map(({ tool, args }) => ({ tool, args })),
  }));
  const provider = new ScriptedProvider({ name: 'login', prompt: run.prompt, turns }, 1);
  provider.recorder.startRun(run.prompt);
  const server = createServer(async (request, response) => {
    const body = await json(request);
    provider.recorder.startTurn();
    const error = validateRequest(body) ? { status: 400 } : provider.takeError();
    const reply = error ? provider.sendError(body, error) : provider.sendNextTurn(body).response;
    response
      .writeHead(reply.status, { ...reply.headers, 'content-type': 'application/json' })
      .end(JSON.stringify(reply.body));
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  return { provider, baseUrl: `http://127.0.0.1:${server.address().port}/v1` };
}

async function runProject({ language, command, levelName, answers, errors = [] }) {
  const code = readLevel(resources, levelName).level.solution[language];
  const files = Object.entries(unzipSync(createProjectArchive(language, code))).map(([path, bytes]) => [
    path,
    strFromU8(bytes),
  ]);
  const root = createTempDirectory(Object.fromEntries(files));
  expect(readFileSync(`${root}/my-agent/${LOOP_FILE_NAMES[language]}`, 'utf8')).toBe(code);
  symlinkSync(`${PACKAGE_ROOT}/node_modules`, `${root}/my-agent/node_modules`);
  cpSync(`${BUNDLED_COURSE_DIRECTORY}/workspaces/login`, `${root}/login`, { recursive: true });
  const { provider, baseUrl } = await startProvider(errors);
  const env = {
    PATH: process.env.PATH,
    HOME: process.env.HOME,
    OPENAI_BASE_URL: baseUrl,
    OPENAI_API_KEY: 'test',
    OPENAI_MODEL: 'scripted',
  };
  const execution = promisify(execFile)(
    command,
    [`${root}/my-agent/main.${language === 'python' ? 'py' : 'ts'}`, run.prompt],
    { cwd: `${root}/login`, env },
  );
  execution.child.stdin.end(answers);
  const { stdout } = await execution;
  const lastResult = provider.exchanges.at(-1).request.messages.at(-1).content;
  return { stdout, lastResult, loginSource: readFileSync(`${root}/login/auth/login.py`, 'utf8') };
}

for (const [language, command] of [
  ['javascript', process.execPath],
  // `node scripts/python.mjs` installs the SDK, and vitest.config.ts puts its environment first on PATH.
  ['python', 'python3'],
]) {
  describe(`the ${language} project, with the official SDK`, () => {
    test('retries a 429, asks once for each change and command, and fixes the login workspace', async () => {
      const errors = [{ status: 429, retryAfterSeconds: 1 }];
      const { stdout, lastResult } = await runProject({
        language,
        command,
        levelName: 'context-window',
        answers: 'y\n'.repeat(4),
        errors,
      });
      expect(lastResult).toContain('1 passed');
      expect(stdout.match(/^Allow /gm)).toHaveLength(4);
    });

    test('changes nothing without approval, even if the loop has no gate', async () => {
      const { lastResult, loginSource } = await runProject({
        language,
        command,
        levelName: 'one-tool-call',
        answers: '',
      });
      expect(lastResult).toBe('The user denied this tool call.');
      expect(loginSource).toBe(run.files['auth/login.py']);
    });
  });
}
