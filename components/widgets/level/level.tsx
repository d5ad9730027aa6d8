import { useEffect, useState, type ComponentProps } from 'react';
import { levelWidgetStrings } from '#lib/i18n/level-widget.ts';
import { levelStrings } from '#lib/i18n/levels.ts';
import { practiceStrings } from '#lib/i18n/practice.ts';
import loopTypes from '#lib/loop-project/typescript/types.ts' with { type: 'text' };
import type { WidgetProps } from '#lib/widget-data.ts';
import {
  countScenariosSincePass,
  getCodeKey,
  getLevelCode,
  getLevelLanguage,
  isPreviousCodeMissing,
  LANGUAGE_KEY,
  LANGUAGE_NAMES,
  saveLevelCode,
  savePassedCode,
} from '#lib/progress/level-code.ts';
import type { RecordKey } from '#lib/progress/records.ts';
import { saveSolutionView } from '#lib/progress/solution-views.ts';
import { saveSubmission } from '#lib/progress/submissions.ts';
import type { Language } from '#machines/types/run-script.ts';
import { useCourse, useTranslator } from '../../providers/course-provider.tsx';
import { useProgressSelector, useRecordKey } from '../../providers/progress-provider.tsx';
import { LazyDetails } from '../../ui/lazy-details.tsx';
import { RadioGroup } from '../../ui/radio-group.tsx';
import { CodeEditor } from '../runtime/code-editor.tsx';
import { useHints } from '../runtime/hints.tsx';
import { RuntimeLoadButton } from '../runtime/runtime.tsx';
import Versions from '../versions.tsx';
import { DownloadButton } from './download-button.tsx';
import { LevelEditor, PassedBadge, ResetCodeButton, type LevelCodeProps } from './level-code.tsx';
import { ReportTable } from './report-table.tsx';
import { ScenarioList } from './scenario-list.tsx';
import { ScenarioStepper } from './scenario-stepper.tsx';
import { useGrading, type Grade } from './use-grading.ts';
import '../labs/labs.css';
import './level.css';

function GradeSummary({
  grade: { submission, results, failureStrings },
  level,
}: Pick<LevelCodeProps, 'level'> & { grade: Grade }) {
  const isOutdated = useProgressSelector(
    (store) => getLevelCode(store, level, submission.language) !== submission.code,
  );
  const t = useTranslator(levelStrings);
  const failureT = useTranslator(failureStrings);
  const failure = results.at(-1)?.failure;
  return (
    <p className="status-message">
      <b className={failure ? 'bad' : 'good'}>
        {failure
          ? t('failedScenario', { name: submission.scenarios[results.length - 1]?.name ?? '' })
          : t(level.part ? 'partPassed' : 'levelPassed', { n: results.length })}
      </b>{' '}
      {failure && failureT(failure.key, failure.values)} {isOutdated && <small>{t('outdated')}</small>}
    </p>
  );
}

/** Mounts when its `LazyDetails` is first opened. */
function ExampleSolution({
  goalKey,
  ...editorProps
}: ComponentProps<typeof CodeEditor> & { goalKey: RecordKey<'goal'> }) {
  const { store } = useCourse();
  useEffect(() => saveSolutionView(store, goalKey), [store, goalKey]);
  return <CodeEditor {...editorProps} />;
}

export default function LevelWidget({ id, level }: WidgetProps<'Level'>) {
  const [t, practiceT] = [useTranslator(levelStrings), useTranslator(practiceStrings)];
  const { store } = useCourse();
  const language = useProgressSelector(() => getLevelLanguage(store, level)) ?? level.languages[0];
  const [goalKey, codeKey] = [useRecordKey('goal', id), getCodeKey(level.name, language)];
  const widgetT = useTranslator(levelWidgetStrings);
  const revisionKey = useRecordKey('revision', id);
  const newScenarioCount =
    useProgressSelector(() => countScenariosSincePass(store, level, goalKey, revisionKey)) ?? 0;
  const isStarterHidden = useProgressSelector(() => isPreviousCodeMissing(store, level, language));
  const { status, grade: lastGrade, gradeCode } = useGrading();
  const [selectedIndex, setSelectedIndex] = useState<number>();
  const { hintButton, hintList } = useHints(id, level.hints);
  const grade = lastGrade?.submission.language === language ? lastGrade : undefined;
  const results = grade?.results ?? [];
  const shownIndex = selectedIndex ?? (results.at(-1)?.failure ? results.length : level.ownScenarioCount) - 1;
  const [shownResult, path] = [results[shownIndex], level.fileNames[language]];
  const [starter, solution] = [level.starter[language], level.solution[language]];

  async function submitCode() {
    if (status === 'running') return;
    const { resetCount } = store;
    const code = getLevelCode(store, level, language);
    if (!store.get(codeKey)) saveLevelCode(store, level, language, code);
    const scenarioResults = await gradeCode({ language, code, scenarios: level.scenarios });
    setSelectedIndex(undefined);
    if (!scenarioResults || store.resetCount !== resetCount) return;
    const failedIndex = scenarioResults.findIndex(({ failure }) => failure);
    saveSubmission(store, goalKey, {
      right: failedIndex === -1,
      scenario: level.scenarios[failedIndex]?.name,
    });
    if (failedIndex !== -1) return;
    savePassedCode(store, codeKey, code);
    store.save(revisionKey, level.addedScenarioCount);
    store.save(goalKey, true);
  }

  return (
    <div id={id} className="lab level wide" role="group" aria-label={level.title} data-search-ignore="">
      <div className="actions spread">
        <p>
          <b>{level.title}</b> <PassedBadge {...{ level, language, goalKey }} />
        </p>
        {level.languages.length === 1 ? (
          <small>{LANGUAGE_NAMES[language]}</small>
        ) : (
          <RadioGroup<Language>
            label={t('language')}
            options={level.languages.map((option) => [option, LANGUAGE_NAMES[option]])}
            value={language}
            onChange={(selectedLanguage) => store.save(LANGUAGE_KEY, selectedLanguage)}
          />
        )}
      </div>
      {newScenarioCount > 0 && (
        <p className="status-message">{widgetT('scenariosAdded', { n: newScenarioCount })}</p>
      )}
      <div className="level-panes needs-script">
        <div onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && submitCode()}>
          {isStarterHidden ? (
            <p className="code-editor editor-placeholder">
              {widgetT(starter === undefined ? 'previousCodeRequired' : 'noPreviousCode', {
                language: LANGUAGE_NAMES[language],
              })}
            </p>
          ) : (
            <LevelEditor {...{ level, language }} />
          )}
        </div>
        <div className="stack">
          {isStarterHidden ? (
            starter !== undefined && (
              <button onClick={() => saveLevelCode(store, level, language, starter)}>
                {t('resetToExample')}
              </button>
            )
          ) : (
            <RuntimeLoadButton
              language={language}
              label={t(status === 'running' ? 'grading' : 'grade')}
              onStart={submitCode}
            />
          )}
          <div role="status">
            {status === 'failed' ? (
              <p className="status-message bad">{t('runtimeFailed')}</p>
            ) : (
              grade && <GradeSummary {...{ grade, level }} />
            )}
          </div>
          <ScenarioList
            level={level}
            results={results}
            selectedIndex={shownResult && shownIndex}
            onSelect={setSelectedIndex}
          />
          {grade?.output && (
            <details>
              <summary>{t('printed')}</summary>
              <pre tabIndex={0}>{grade.output}</pre>
            </details>
          )}
        </div>
      </div>
      {shownResult?.reportRows && <ReportTable rows={shownResult.reportRows} />}
      {grade && shownResult && shownResult.exchanges.length > 0 && (
        <ScenarioStepper
          title={level.scenarios[shownIndex]?.name ?? ''}
          result={shownResult}
          path={path}
          code={grade.submission.code}
        />
      )}
      <div className="actions needs-script">
        {hintButton}
        <ResetCodeButton {...{ level, language }} source="previous" />
        <ResetCodeButton {...{ level, language }} source="starter" />
        <DownloadButton {...{ level, language }} />
      </div>
      {hintList}
      <Versions recordKey={codeKey} />
      {language === 'javascript' && (!level.part || starter?.includes('./types.ts')) && (
        <LazyDetails className="needs-script" summary={widgetT('types')}>
          {() => <CodeEditor label={widgetT('types')} path="types.ts" value={loopTypes} />}
        </LazyDetails>
      )}
      {solution !== undefined && (
        <LazyDetails className="needs-script" summary={practiceT('solution')}>
          {() => (
            <ExampleSolution goalKey={goalKey} label={practiceT('solution')} path={path} value={solution} />
          )}
        </LazyDetails>
      )}
    </div>
  );
}
