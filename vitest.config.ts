import { availableParallelism } from 'node:os';
import { delimiter } from 'node:path';
import { defineConfig } from 'vitest/config';
import { VENV_BIN_DIRECTORY } from './scripts/venv.mjs';

export default defineConfig({
  test: {
    include: ['{cli,compiler,components,conformance,lib,machines,workers}/**/*.test.ts'],
    testTimeout: 120_000,
    // The default is one fewer, which runs the files serially on two cores.
    maxWorkers: availableParallelism(),
    env: { PATH: `${VENV_BIN_DIRECTORY}${delimiter}${process.env.PATH}` },
  },
});
