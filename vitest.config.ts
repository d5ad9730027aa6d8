import { availableParallelism } from 'node:os';
import { delimiter } from 'node:path';
import { defineConfig } from 'vitest/config';
import { VENV_BIN_DIRECTORY } from './scripts/venv.mjs';

export default defineConfig({
  plugins: [
    {
      // Vite ignores import attributes, and has the `?raw` suffix instead.
      name: 'text-imports',
      enforce: 'pre',
      transform: {
        filter: { code: "with { type: 'text' }" },
        handler: (code) => ({ code: code.replaceAll("' with { type: 'text' };", "?raw';"), map: null }),
      },
    },
  ],
  test: {
    include: ['{cli,compiler,components,conformance,lib,machines,workers}/**/*.test.ts'],
    globalSetup: 'scripts/compile/vitest-setup.ts',
    testTimeout: 120_000,
    // The default is one fewer, which runs the files serially on two cores.
    maxWorkers: availableParallelism(),
    env: { PATH: `${VENV_BIN_DIRECTORY}${delimiter}${process.env.PATH}` },
  },
});
