// Regenerates content/share.png, the image of a shared link, from the first screen of the home page.
import { execFileSync } from 'node:child_process';
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { createSiteServer, startListening } from '../cli/servers/static-server.ts';
import { findChromium } from './chromium.mjs';

const ROOT = join(import.meta.dirname, '..');
const VIEWPORT = { width: 1200, height: 630 };
/** Removes the navigation and the introduction, and fits the rest into `VIEWPORT`. */
const STYLES = `
.site-header, .site-footer, main > :not(.hero), .hero .lead, .hero .actions { display: none !important }
.page { padding: 0 2rem !important; max-width: none !important }
.hero { height: 100vh; padding: 0 !important; align-content: center }
.hero .stack { display: block }`;

using siteDirectory = mkdtempDisposableSync(join(tmpdir(), 'share-image-'));
execFileSync(process.execPath, ['cli/bin.mjs', 'build', 'content', '--out', siteDirectory.path], {
  cwd: ROOT,
  stdio: 'inherit',
});
await using server = createSiteServer(siteDirectory.path, '');
await using browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-lcd-text'] });
const page = await browser.newPage({ viewport: VIEWPORT, colorScheme: 'light', serviceWorkers: 'block' });
await page.goto(await startListening(server, 0));
await page.getByText(/^Step 3 /).waitFor({ timeout: 60_000 });
await page.getByRole('button', { name: 'Pause' }).click();
await page.screenshot({ path: join(ROOT, 'content/share.png'), style: STYLES, animations: 'disabled' });
