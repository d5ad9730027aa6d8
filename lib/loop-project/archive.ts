import { strToU8, zipSync } from 'fflate';
import type { Language } from '#machines/types/run-script.ts';
import { createEvalSuite } from './eval-suite.ts';
import type { LevelFile } from './level-file.ts';
import { PYTHON_PROJECT, TYPESCRIPT_PROJECT } from './projects.ts';
import { createReadme } from './readme.ts';
import { createScenarioTests } from './scenario-tests/files.ts';

const PROJECTS = { python: PYTHON_PROJECT, javascript: TYPESCRIPT_PROJECT };

/** Returns a zip file of a project that runs `levelFiles`, unchanged. See `createScenarioTests` for `graderSource`. */
export function createProjectArchive(language: Language, levelFiles: LevelFile[], graderSource: string) {
  const project = PROJECTS[language];
  // Grading stops at the first failure, so a file that has not passed is tested last.
  const scenarios = levelFiles
    .toSorted((a, b) => Number(a.status === 'notPassed') - Number(b.status === 'notPassed'))
    .flatMap(({ level, status }) =>
      level.scenarios.map((scenario) => ({
        ...scenario,
        name: `${level.fileNames[language]}: ${scenario.name}`,
        suppliedFileName: status === 'example' ? level.fileNames[language] : undefined,
      })),
    );
  const tests = createScenarioTests(language, { scenarios }, graderSource);
  const files: Record<string, string> = {
    ...project.createFiles(tests),
    ...tests.files,
    'eval-suite.json': `${JSON.stringify(createEvalSuite(), null, 2)}\n`,
    'README.md': createReadme(project, tests.command, levelFiles, language),
  };
  for (const { level, code, draft } of levelFiles) {
    files[level.fileNames[language]] = code;
    if (draft !== undefined) files[`drafts/${level.fileNames[language]}`] = draft;
  }
  return zipSync(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`my-agent/${name}`, strToU8(text)])),
  );
}
