import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { DiagnosticCollector } from '#compiler/diagnostics/diagnostics.ts';
import { CourseDirectory } from '#compiler/fs/course-directory.ts';
import { BUNDLED_COURSE_DIRECTORY, PACKAGE_ROOT } from '#compiler/fs/directories.ts';
import { CourseResources } from '#compiler/resources/course-resources.ts';
import { readLevel } from '#compiler/resources/levels/read.ts';
import { createProjectArchive } from '#lib/loop-project/archive.ts';
import type { Language } from '#machines/types/run-script.ts';
import { VENV_PYTHON_PATH } from '../../scripts/venv.mjs';

export const LANGUAGES = ['javascript', 'python'] as const;
export const APIS = ['chat', 'responses', 'messages'] as const;

const resources = new CourseResources(
  new CourseDirectory(BUNDLED_COURSE_DIRECTORY),
  new DiagnosticCollector(),
);

/** Returns the first of a part's other solutions in `language`, by its file name. */
export function getOtherSolution(name: string, language: Language) {
  const { level, otherSolutions } = readLevel(resources, name)!;
  return { [level.fileNames[language]]: otherSolutions.find((other) => other.language === language)!.code };
}

export const getLevel = (name: string) => readLevel(resources, name)!.level;
export const listLevels = () => [...resources.levels.files.keys()].map(getLevel);

/** Returns the settings that select `api` on the server at `origin`. */
export const createSettings = (api: (typeof APIS)[number], origin: string, model: string) =>
  api === 'messages'
    ? { ANTHROPIC_BASE_URL: origin, ANTHROPIC_MODEL: model }
    : { AGENT_API: api, OPENAI_BASE_URL: `${origin}/v1`, OPENAI_MODEL: model };

/** Extracts a download into `directory`/my-agent, with this repository's SDKs. The default loop is the last level's solution. */
export function extractProject(directory: string, language: Language, code?: string) {
  const level = getLevel('context-window');
  const archive = createProjectArchive(
    language,
    [{ level, code: code ?? level.solution[language]!, status: 'example' }],
    '',
  );
  for (const [path, bytes] of Object.entries(unzipSync(archive))) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), bytes);
  }
  const projectDirectory = join(directory, 'my-agent');
  symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(projectDirectory, 'node_modules'), 'junction');

  /** The agent inherits only PATH, so it cannot reach a key or a server that `settings` does not name. */
  function startAgent(cwd: string, settings: Record<string, string | undefined>, ...args: string[]) {
    const [command, mainFile] =
      language === 'python' ? [VENV_PYTHON_PATH, 'main.py'] : [process.execPath, 'main.ts'];
    const env = { PATH: process.env.PATH, ...settings } as unknown as NodeJS.ProcessEnv;
    const child = spawn(command, [join(projectDirectory, mainFile), ...args], { cwd, env });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'] as const)
      child[name].setEncoding('utf8').on('data', (text: string) => (output[name] += text));
    const result = once(child, 'close').then(([exitCode]) => ({ ...output, exitCode: exitCode as number }));
    return { child, output, result };
  }
  const getLogPath = () =>
    join(projectDirectory, 'logs', readdirSync(join(projectDirectory, 'logs')).sort().at(-1)!);
  return { startAgent, getLogPath };
}
