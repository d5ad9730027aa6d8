import { defineConfig } from 'vitest/config';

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
  },
});
