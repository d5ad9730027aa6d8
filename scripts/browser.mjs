// Installs Chromium for the browser tests if `findChromium` finds none.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findChromium } from './chromium.mjs';

const INSTALL_METHODS = [
  { description: "Playwright's build of Chromium", command: 'npx playwright install chromium' },
  {
    description: 'Chromium and its system libraries, system-wide',
    command: 'apt-get update && apt-get install -y chromium chromium-headless-shell',
  },
];

for (const { description, command } of INSTALL_METHODS) {
  if (findChromium()) break;
  console.error(`No Chromium found. About to download and install ${description}: ${command}`);
  spawnSync(command, { shell: true, stdio: 'inherit' });
}

if (!existsSync(findChromium() ?? '')) {
  console.error(
    'The browser tests need Chromium. Install it (on Debian or Ubuntu: sudo apt install chromium), ' +
      'or set CHROMIUM_PATH to the full path of Chrome or Chromium.',
  );
  process.exit(1);
}
