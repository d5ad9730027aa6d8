import { findFirefox, MIN_FIREFOX_VERSION } from '../scripts/firefox.mjs';

/** Runs after the browser tests, because the list reporter does not print why a test was skipped. */
export default function reportSkippedFirefox() {
  if (findFirefox()) return;
  console.log(
    `\nThe Firefox tests were skipped: PATH has no Firefox ${MIN_FIREFOX_VERSION} or later, other than a snap. ` +
      'Install it (on Debian: sudo apt install firefox-esr), or set FIREFOX_PATH to its full path.',
  );
}
