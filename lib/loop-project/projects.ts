import { PYTHON_FILES } from './python-files.ts';
import { TYPESCRIPT_FILES } from './typescript-files.ts';

interface TestCommand {
  command: string;
  dependencies: string[];
}

export interface Project {
  requirement: string;
  installCommand: string;
  runCommand: string;
  extension: string;
  createFiles(tests: TestCommand): Record<string, string>;
}

export const PYTHON_PROJECT: Project = {
  requirement: 'Python 3.15 or later',
  installCommand: 'python3 -m venv .venv && . .venv/bin/activate && pip install -r requirements.txt',
  runCommand: 'python /path/to/my-agent/main.py',
  extension: 'py',
  createFiles: ({ dependencies }) => ({
    ...PYTHON_FILES,
    'requirements.txt': `${['anthropic~=2.25', 'httpx2~=2.18', 'openai~=3.80', ...dependencies].join('\n')}\n`,
    '.gitignore': '.venv/\n__pycache__/\n*logs/\n',
  }),
};

export const TYPESCRIPT_PROJECT: Project = {
  requirement: 'Node 26 or later',
  installCommand: 'npm install',
  runCommand: 'node /path/to/my-agent/main.ts',
  extension: 'ts',
  createFiles({ command }) {
    const manifest = {
      name: 'my-agent',
      private: true,
      type: 'module',
      engines: { node: '>=26' },
      scripts: { test: command },
      dependencies: { '@anthropic-ai/sdk': '^1.25.0', openai: '^7.83.0' },
    };
    return {
      ...TYPESCRIPT_FILES,
      'package.json': `${JSON.stringify(manifest, null, 2)}\n`,
      '.gitignore': '*logs/\nnode_modules/\n',
    };
  },
};
