import { defineConfig } from '@playwright/test';
import { findHeadlessChromium } from './scripts/chromium.mjs';

// Set E2E_PORT to test two checkouts at the same time.
const firstPort = Number(process.env.E2E_PORT ?? 4310);

const ROOT_SITE = { port: firstPort, basePath: '' };
const BASE_PATH_SITE = { port: firstPort + 1, basePath: '/course' };

const getSiteUrl = ({ port, basePath }) => `http://127.0.0.1:${port}${basePath}/`;

export default defineConfig({
  testDir: 'e2e',
  timeout: 90_000,
  expect: { timeout: 10_000 },
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: 'list',
  globalTeardown: './e2e/report-skipped-firefox.ts',
  use: { actionTimeout: 30_000, launchOptions: { executablePath: findHeadlessChromium() } },
  // A test tagged @base-path runs on both sites, and one tagged @base-path-only on the second alone.
  projects: [
    // Firefox's tests run serially, so they start first. Last, they would leave the other worker idle.
    { name: 'firefox', testMatch: 'firefox.spec.ts', use: { baseURL: getSiteUrl(ROOT_SITE) } },
    {
      name: 'root',
      testIgnore: 'firefox.spec.ts',
      grepInvert: /@base-path-only/,
      use: { baseURL: getSiteUrl(ROOT_SITE) },
    },
    { name: 'base path', grep: /@base-path/, use: { baseURL: getSiteUrl(BASE_PATH_SITE) } },
  ],
  webServer: [ROOT_SITE, BASE_PATH_SITE].map((site) => ({
    command: `node cli/bin.mjs start --port ${site.port} --base-path ${site.basePath || '/'}`,
    url: getSiteUrl(site),
    timeout: 300_000,
  })),
});
