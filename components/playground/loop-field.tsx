import { useState } from 'react';
import { ownLoopStrings } from '#lib/i18n/own-loop.ts';
import { createOwnLoopDriver, type OwnLoop } from '#lib/playground/own-loop/driver.ts';
import { listSavedLoops } from '#lib/playground/own-loop/saved-loops.ts';
import { driveStatechart } from '#lib/playground/run/statechart-driver.ts';
import { LANGUAGE_NAMES } from '#lib/progress/level-code.ts';
import { useCourse, useTranslator } from '../providers/course-provider.tsx';
import { useProgressSelector } from '../providers/progress-provider.tsx';
import { loadRuntime, shellClient } from '../widgets/runtime/runtime.tsx';
import { Field } from './field.tsx';

const replayLoop: OwnLoop['replayLoop'] = async (replay, signal) => {
  const { language } = replay;
  await loadRuntime(language);
  const reply = await shellClient.sendRequest({ type: 'replayLoop', replay }, { language, signal }, () => {});
  return reply.type === 'suspended' ? reply.suspension : { failure: 'endless' };
};

/** Returns the field that selects a loop, and that loop's driver. */
export function useLoopField() {
  const t = useTranslator(ownLoopStrings);
  const { store } = useCourse();
  const [selectedKey, setSelectedKey] = useState('');
  // A string, so that saving a session does not re-render the form.
  const savedKeys = useProgressSelector(() =>
    listSavedLoops(store)
      .map(({ key }) => key)
      .join(),
  );

  function createDriver() {
    const loop = listSavedLoops(store).find(({ key }) => key === selectedKey);
    return loop ? createOwnLoopDriver({ ...loop, replayLoop, t }) : driveStatechart;
  }

  const loopField = (
    <Field label={t('loop')} isWide>
      {(id) => (
        <select id={id} value={selectedKey} onChange={({ target }) => setSelectedKey(target.value)}>
          <option value="">{t('courseLoop')}</option>
          {!savedKeys && <option disabled>{t('noSavedLoop')}</option>}
          {savedKeys &&
            listSavedLoops(store).map(({ key, level, language }) => (
              <option key={key} value={key}>
                {t('savedLoop', { level, language: LANGUAGE_NAMES[language] })}
              </option>
            ))}
        </select>
      )}
    </Field>
  );
  return { loopField, createDriver };
}
