/** The script of the launch page, which stays loaded and holds the session while the course navigates in its frame. */

import { scormStrings } from '../i18n/scorm.ts';
import { createTranslator } from '../i18n/translator.ts';
import type { LaunchConfig } from './contract.ts';
import { findInheritedGlobal } from './inherited-global.ts';
import { ScormSession, type ScormApi } from './session.ts';

const RETRY_INTERVAL_MS = 15_000;

const getElement = (id: string) => document.getElementById(id) as HTMLElement;
const { course, locale, pageFiles }: LaunchConfig = JSON.parse(getElement('config').textContent);
const t = createTranslator(scormStrings, locale);
const showAlert = (text: string) => void (getElement('alert').textContent = text);

function launchCourse() {
  const api = findInheritedGlobal<ScormApi>('API');
  if (!api) throw new Error('No parent or opener window of this origin has the SCORM 1.2 object "API".');
  const session = new ScormSession(api, course, (hasSucceeded) =>
    showAlert(hasSucceeded ? '' : t('commitFailed')),
  );
  globalThis.lmsSession = session;
  setInterval(() => session.commitChanges(), RETRY_INTERVAL_MS);
  addEventListener('pagehide', () => session.finishSession());
  // A page from the back-forward cache has finished its session.
  addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
  getElement('dismiss').addEventListener('click', () => getElement('notice').remove());
  getElement('notice').hidden = false;
  getElement('course').setAttribute('src', encodeURI(session.findResumeFile(pageFiles) ?? 'index.html'));
}

try {
  launchCourse();
} catch (error) {
  showAlert(t('notLaunched'));
  console.error(error);
}
