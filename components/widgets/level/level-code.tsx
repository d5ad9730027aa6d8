import { useCallback, useSyncExternalStore } from 'react';
import { levelStrings } from '#lib/i18n/levels.ts';
import { practiceStrings } from '#lib/i18n/practice.ts';
import { getCodeKey, getLevelCode, getPreviousLevelCode, saveLevelCode } from '#lib/progress/level-code.ts';
import type { Level } from '#machines/levels/scenario.ts';
import type { Language } from '#machines/types/run-script.ts';
import { useCourse, useTranslator } from '../../providers/course-provider.tsx';
import { useProgressSelector } from '../../providers/progress-provider.tsx';
import { Confirm } from '../../ui/confirm.tsx';
import { CodeEditor } from '../runtime/code-editor.tsx';

export interface LevelCodeProps {
  level: Level;
  language: Language;
}

/** An unedited level follows the previous one after this delay, so that a keystroke there updates only one editor. */
const INHERITED_CODE_DEBOUNCE_MS = 500;

export function LevelEditor({ level, language }: LevelCodeProps) {
  const t = useTranslator(levelStrings);
  const { store } = useCourse();
  const key = getCodeKey(level.name, language);
  const previousKey = getCodeKey(level.previousNames[0] ?? '', language);
  const subscribe = useCallback(
    (listener: () => void) => {
      let timer: ReturnType<typeof setTimeout>;
      const stopOwn = store.subscribe(listener, key);
      const stopPrevious = store.subscribe(() => {
        clearTimeout(timer);
        timer = setTimeout(listener, INHERITED_CODE_DEBOUNCE_MS);
      }, previousKey);
      return () => {
        stopOwn();
        stopPrevious();
        clearTimeout(timer);
      };
    },
    [store, key, previousKey],
  );
  const code = useSyncExternalStore(
    subscribe,
    () => (store.isReady ? getLevelCode(store, level, language) : undefined),
    () => undefined,
  );
  if (code === undefined) return <div className="code-editor" aria-busy />;
  return (
    <CodeEditor
      label={level.part ? t('partEditor', { path: level.fileNames[language] }) : t('editor')}
      path={level.fileNames[language]}
      value={code}
      onChange={(text) => saveLevelCode(store, level, language, text)}
    />
  );
}

/** Replaces the code with the previous level's or with the starter. It is hidden if that would change nothing. */
export function ResetCodeButton({
  level,
  language,
  source,
}: LevelCodeProps & { source: 'previous' | 'starter' }) {
  const [t, practiceT] = [useTranslator(levelStrings), useTranslator(practiceStrings)];
  const { store } = useCourse();
  const getInitialCode = () =>
    source === 'starter' ? level.starter[language] : getPreviousLevelCode(store, level, language);
  const isOffered = useProgressSelector(
    () => ![undefined, getLevelCode(store, level, language)].includes(getInitialCode()),
  );
  const starterLabelKey = level.previousNames.length > 0 ? 'resetToExample' : 'resetToStarter';
  return (
    isOffered && (
      <Confirm
        label={t(source === 'starter' ? starterLabelKey : 'resetToOwn')}
        question={t('resetQuestion')}
        yes={t('replace')}
        no={practiceT('cancel')}
        onYes={() => saveLevelCode(store, level, language, getInitialCode() ?? '', 'reset')}
      />
    )
  );
}

/** Says "Passed" only of code that passed. */
export function PassedBadge({ level, language, goalKey }: LevelCodeProps & { goalKey: string }) {
  const t = useTranslator(levelStrings);
  const labelKey = useProgressSelector((store) =>
    store.get(getCodeKey(level.name, language))?.value.hasPassed
      ? 'passedBefore'
      : store.get(goalKey) && 'passedEarlier',
  );
  return (
    labelKey && <span className={labelKey === 'passedBefore' ? 'badge good' : 'badge'}>{t(labelKey)}</span>
  );
}
