import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findExecutables } from './executables.mjs';

/** The version that CI runs. An older one may lack WebDriver BiDi commands that the tests need. */
export const MIN_FIREFOX_VERSION = 153;

/** Disables name resolution and proxies, so that Firefox's background services open no connection. */
export const FIREFOX_PREFERENCES = {
  'network.dns.disabled': true,
  'network.trr.mode': 5, // No DNS over HTTPS.
  'network.proxy.type': 0, // No proxy.
  'network.captive-portal-service.enabled': false,
  'dom.push.connection.enabled': false,
};

/** @param {string} executablePath */
function readMajorVersion(executablePath) {
  const { stdout } = spawnSync(executablePath, ['--version'], { encoding: 'utf8', timeout: 30_000 });
  return Number(/Firefox (\d+)/.exec(stdout ?? '')?.[1]);
}

/** Returns `FIREFOX_PATH` if set, else the path of a supported Firefox on `PATH`, else `undefined`. */
export function findFirefox() {
  if (process.env.FIREFOX_PATH) return process.env.FIREFOX_PATH;
  // A snap has a private /tmp, so it cannot read the profile that Puppeteer writes there.
  const names = existsSync('/snap/bin/firefox') ? ['firefox-esr'] : ['firefox-esr', 'firefox'];
  return findExecutables(names).find((path) => readMajorVersion(path) >= MIN_FIREFOX_VERSION);
}
