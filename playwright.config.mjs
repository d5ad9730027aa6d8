import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/chromium.mjs';

// Set E2E_PORT to test two checkouts at the same time.
const firstPort = Number(process.env.E2E_PORT ?? 4310);

const SITES = [
  { name: 'root', port: firstPort, basePath: '' },
  { name: 'base path', port: firstPort + 1, basePath: '/course', grep: /@base-path/ },
];

export default defineConfig({
  testDir: 'e2e',
  timeout: 90_000,
  expect: { timeout: 10_000 },
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: 'list',
  globalTeardown: './e2e/report-skipped-firefox.ts',
  use: { launchOptions: { executablePath: findChromium() } },
  projects: SITES.map(({ name, port, basePath, grep }) => ({
    name,
    grep,
    use: { baseURL: `http://127.0.0.1:${port}${basePath}/` },
  })),
  webServer: SITES.map(({ port, basePath }) => ({
    command: `node cli/bin.mjs start --port ${port} --base-path ${basePath || '/'}`,
    url: `http://127.0.0.1:${port}${basePath}/`,
    timeout: 300_000,
  })),
});
