import { strToU8, zipSync } from 'fflate';
import { LOOP_FILE_NAMES } from '#machines/levels/scenario.ts';
import { convertToolSchemas } from '#machines/request/preamble.ts';
import { PI_TOOLS } from '#machines/tools/registry.ts';
import type { Language } from '#machines/types/run-script.ts';
import { PYTHON_PROJECT, TYPESCRIPT_PROJECT } from './projects.ts';

const PROJECTS = { python: PYTHON_PROJECT, javascript: TYPESCRIPT_PROJECT };

const createReadme = (
  { requirement, installCommand, runCommand }: typeof PYTHON_PROJECT,
  loopFileName: string,
) => `# My agent

A coding agent built around your loop, which is in \`${loopFileName}\`. It needs ${requirement}.

    ${installCommand}
    export OPENAI_API_KEY=...
    export OPENAI_MODEL=...
    cd /path/to/a/project
    ${runCommand} "Why does the test fail?"

| Variable | Meaning |
| --- | --- |
| \`OPENAI_API_KEY\` | Your key. A local server usually accepts any text |
| \`OPENAI_MODEL\` | A model that supports tool calls |
| \`OPENAI_BASE_URL\` | Another server with the Chat Completions API, such as \`http://localhost:11434/v1\` for Ollama |
| \`CONTEXT_WINDOW\` | The model's context window in tokens. The default is 32000 |
| \`MAX_TURNS\` | The step limit that your loop is given. The default is 30 |

The tools work in the current directory. \`read\` refuses paths outside it, and what it reads is sent to the provider.
\`bash\`, \`edit\` and \`write\` ask first: answer \`y\` or \`n\`. An approved command runs with your permissions, so start in a
project that is under version control.

If your loop supports them, any other line that you type is a steering message, a line that starts with \`/later\` is a
follow-up, and Ctrl+C aborts. A second Ctrl+C exits. The SDK's own retries are off, so that your loop's are the only ones.
`;

/** Returns a zip file of a project that runs `code`, unchanged, with the official SDK. */
export function createProjectArchive(language: Language, code: string) {
  const [project, loopFileName] = [PROJECTS[language], LOOP_FILE_NAMES[language]];
  const schemas = convertToolSchemas(PI_TOOLS).map((tool) => ({ type: 'function', function: tool }));
  const files = {
    ...project.files,
    [loopFileName]: code,
    'schemas.json': `${JSON.stringify(schemas, null, 2)}\n`,
    'README.md': createReadme(project, loopFileName),
  };
  return zipSync(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`my-agent/${name}`, strToU8(text)])),
  );
}
