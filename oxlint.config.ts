import { defineConfig } from 'oxlint';

interface ImportPattern {
  regex?: string;
  group?: string[];
  message: string;
}

const LAYOUT_MESSAGE = 'See the layout in docs/architecture.md.';

const NODE = { regex: '^node:', message: 'This directory runs in browsers.' };
const REACT = { regex: '^(react|next|@xstate/react)', message: 'This directory must not depend on React.' };
const BUILD_TIME = { regex: '^(zod|shiki)', message: 'This library is for build time only.' };

/** Matches a package import or a relative import of any of `directories`. */
const matchDirectories = (...directories: string[]): ImportPattern => ({
  regex: `^(#|(\\.\\./)+)(${directories.join('|')})/`,
  message: LAYOUT_MESSAGE,
});

/** A later override replaces an earlier one for the same file, so each must list all of its patterns. */
const forbidImports = (directory: string, patterns: ImportPattern[]) => ({
  files: [`${directory}/**`],
  rules: { 'no-restricted-imports': ['error', { patterns }] as ['error', { patterns: ImportPattern[] }] },
});

/** Each of `layers`, which are subdirectories of `root`, may import only those before it. */
const enforceLayers = (root: string, layers: string[], patterns: ImportPattern[]) => [
  forbidImports(root, patterns),
  ...layers
    .slice(0, -1)
    .map((layer, index) =>
      forbidImports(`${root}/${layer}`, [
        ...patterns,
        { regex: `^(#${root}/|(\\.\\./)+)(${layers.slice(index + 1).join('|')})/`, message: LAYOUT_MESSAGE },
      ]),
    ),
];

export default defineConfig({
  plugins: ['eslint', 'typescript', 'oxc', 'import', 'react', 'nextjs'],
  categories: { correctness: 'error' },
  ignorePatterns: ['content/', 'starter/', 'e2e/fixtures/'],
  rules: {
    'no-empty-pattern': ['error', { allowObjectPatternsAsParameters: true }],
    'no-unused-vars': [
      'error',
      { ignoreRestSiblings: true, argsIgnorePattern: '^_', varsIgnorePattern: '^_' },
    ],
    'no-var': 'error',
    'prefer-const': 'error',
    // It ignores `with { type: 'text' }`, and tsc reports a missing default export.
    'import/default': 'off',
    'import/no-cycle': ['error', { ignoreTypes: false }],
    'import/no-duplicates': 'error',
    'react/rules-of-hooks': 'error',
    'typescript/ban-ts-comment': 'error',
    'typescript/no-explicit-any': 'error',
    // Pages are separate documents, and the compiler copies and measures images.
    'nextjs/no-html-link-for-pages': 'off',
    'nextjs/no-img-element': 'off',
  },
  overrides: [
    ...enforceLayers(
      'machines',
      [
        'types',
        'tools',
        'command-analysis',
        'trace',
        'loop',
        'simulation',
        'provider',
        'playback',
        'request',
        'cost',
        'player',
        'grow',
        'practice',
        'evals',
        'levels',
      ],
      [matchDirectories('app', 'cli', 'compiler', 'components', 'lib', 'workers'), NODE, REACT, BUILD_TIME],
    ),
    forbidImports('lib', [
      matchDirectories('app', 'cli', 'compiler', 'components', 'workers'),
      NODE,
      REACT,
      BUILD_TIME,
    ]),
    forbidImports('workers', [
      matchDirectories('app', 'cli', 'compiler', 'components'),
      NODE,
      REACT,
      BUILD_TIME,
    ]),
    ...enforceLayers(
      'compiler',
      [
        'diagnostics',
        'fs',
        'yaml',
        'highlight',
        'secrets',
        'runtime',
        'resources',
        'widgets',
        'lesson',
        'course',
        'site',
        'verify',
      ],
      [matchDirectories('app', 'cli', 'components')],
    ),
    ...enforceLayers(
      'components',
      [
        'providers',
        'ui',
        'stepper',
        'widgets',
        'lesson',
        'replay',
        'playground',
        'progress',
        'search',
        'offline',
        'layout',
      ],
      [
        matchDirectories('app', 'cli', 'compiler'),
        { group: ['#workers/*/*', '!**/protocol.ts'], message: "Import only a worker's protocol." },
        NODE,
        BUILD_TIME,
      ],
    ),
    forbidImports('cli', [matchDirectories('app', 'components')]),
    forbidImports('app', [matchDirectories('cli', 'compiler', 'machines')]),
    // A downloaded project runs on the learner's machine, and `main.mjs` in QuickJS, which has its own `node:` modules.
    {
      files: [
        '**/*.test.ts',
        '**/fixtures/**',
        'lib/loop-project/typescript/**',
        'lib/loop-project/scenario-tests/javascript/**',
        'workers/shell/levels/javascript/main.mjs',
      ],
      rules: { 'no-restricted-imports': 'off' },
    },
  ],
});
