import { strToU8, zipSync } from 'fflate';
import { LOOP_FILE_NAMES, type Level } from '#machines/levels/scenario.ts';
import { convertToolSchemas } from '#machines/request/preamble.ts';
import { PI_TOOLS } from '#machines/tools/registry.ts';
import type { Language } from '#machines/types/run-script.ts';
import { createEvalSuite } from './eval-suite.ts';
import { PYTHON_PROJECT, TYPESCRIPT_PROJECT } from './projects.ts';
import { createReadme } from './readme.ts';
import { createScenarioTests } from './scenario-tests/files.ts';

const PROJECTS = { python: PYTHON_PROJECT, javascript: TYPESCRIPT_PROJECT };

/** Returns a zip file of a project that runs `code`, unchanged. See `createScenarioTests` for `graderSource`. */
export function createProjectArchive(
  language: Language,
  code: string,
  level: Pick<Level, 'scenarios'>,
  graderSource: string,
) {
  const project = PROJECTS[language];
  const tests = createScenarioTests(language, level, graderSource);
  const schemas = convertToolSchemas(PI_TOOLS).map((tool) => ({ type: 'function', function: tool }));
  const files = {
    ...project.createFiles(tests),
    ...tests.files,
    [LOOP_FILE_NAMES[language]]: code,
    'schemas.json': `${JSON.stringify(schemas, null, 2)}\n`,
    'eval-suite.json': `${JSON.stringify(createEvalSuite(), null, 2)}\n`,
    'README.md': createReadme(project, tests.command),
  };
  return zipSync(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`my-agent/${name}`, strToU8(text)])),
  );
}
