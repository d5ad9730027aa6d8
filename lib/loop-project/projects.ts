import pythonMain from './python/main.py' with { type: 'text' };
import pythonTools from './python/tools.py' with { type: 'text' };
import typescriptMain from './typescript/main.ts' with { type: 'text' };
import typescriptTools from './typescript/tools.ts' with { type: 'text' };
import typescriptTypes from './typescript/types.ts' with { type: 'text' };

export const PYTHON_PROJECT = {
  requirement: 'Python 3.15 or later',
  installCommand: 'pip install -r requirements.txt',
  runCommand: 'python /path/to/my-agent/main.py',
  files: { 'main.py': pythonMain, 'tools.py': pythonTools, 'requirements.txt': 'openai\n' } as Record<
    string,
    string
  >,
};

const MANIFEST = {
  name: 'my-agent',
  private: true,
  type: 'module',
  engines: { node: '>=26' },
  dependencies: { openai: '^7.83.0' },
};

export const TYPESCRIPT_PROJECT = {
  requirement: 'Node 26',
  installCommand: 'npm install',
  runCommand: 'node /path/to/my-agent/main.ts',
  files: {
    'main.ts': typescriptMain,
    'tools.ts': typescriptTools,
    'types.ts': typescriptTypes,
    'package.json': `${JSON.stringify(MANIFEST, null, 2)}\n`,
  } as Record<string, string>,
};
