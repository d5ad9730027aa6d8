import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{cli,compiler,components,conformance,lib,machines,workers}/**/*.test.ts'],
    testTimeout: 120_000,
  },
});
