import { useState } from 'react';
import { levelStrings } from '#lib/i18n/levels.ts';
import { practiceStrings } from '#lib/i18n/practice.ts';
import type { WidgetProps } from '#lib/widget-data.ts';
import { LOOP_FILE_NAMES } from '#machines/levels/scenario.ts';
import type { Language } from '#machines/types/run-script.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { useStoredValue } from '../../providers/progress-provider.tsx';
import { Confirm } from '../../ui/confirm.tsx';
import { downloadFile } from '../../ui/download.ts';
import { LazyDetails } from '../../ui/lazy-details.tsx';
import { RadioGroup } from '../../ui/radio-group.tsx';
import { CodeEditor } from '../runtime/code-editor.tsx';
import { useHints } from '../runtime/hints.tsx';
import { RuntimeLoadButton } from '../runtime/runtime.tsx';
import { ScenarioList } from './scenario-list.tsx';
import { ScenarioStepper } from './scenario-stepper.tsx';
import { useGrading, type Grade } from './use-grading.ts';
import { useLevelCode } from './use-level-code.ts';
import '../labs/labs.css';
import './level.css';

function DownloadButton({ language, code }: { language: Language; code: string }) {
  const t = useTranslator(levelStrings);
  const [hasFailed, setFailed] = useState(false);
  async function downloadProject() {
    const { createProjectArchive } = await import('#lib/loop-project/archive.ts');
    downloadFile('my-agent.zip', createProjectArchive(language, code), 'application/zip');
    setFailed(false);
  }
  return (
    <>
      <button onClick={() => downloadProject().catch(() => setFailed(true))}>{t('download')}</button>
      {hasFailed && <small role="alert">{t('downloadFailed')}</small>}
    </>
  );
}

function GradeSummary({ grade: { submission, results }, code }: { grade: Grade; code: string }) {
  const t = useTranslator(levelStrings);
  const failure = results.at(-1)?.failure;
  return (
    <p className="status-message">
      <b className={failure ? 'bad' : 'good'}>
        {failure
          ? t('failedScenario', { name: submission.scenarios[results.length - 1]?.name ?? '' })
          : t('levelPassed', { n: results.length })}
      </b>{' '}
      {failure && t(failure.key, failure.values)} {submission.code !== code && <small>{t('outdated')}</small>}
    </p>
  );
}

export default function LevelWidget({ id, level }: WidgetProps<'Level'>) {
  const [t, practiceT] = [useTranslator(levelStrings), useTranslator(practiceStrings)];
  const { language, selectLanguage, code, previousCode, saveCode } = useLevelCode(level);
  const [hasPassed, savePassed] = useStoredValue('goal', id);
  const { status, grade: lastGrade, gradeCode } = useGrading();
  const [selectedIndex, setSelectedIndex] = useState<number>();
  const { hintButton, hintList } = useHints(level.hints);
  const grade = lastGrade?.submission.language === language ? lastGrade : undefined;
  const results = grade?.results ?? [];
  const shownIndex = selectedIndex ?? (results.at(-1)?.failure ? results.length : level.ownScenarioCount) - 1;
  const [shownResult, path] = [results[shownIndex], LOOP_FILE_NAMES[language]];

  async function submitCode() {
    if (status === 'running') return;
    saveCode(code);
    if (await gradeCode({ language, code, scenarios: level.scenarios })) savePassed(true);
    setSelectedIndex(undefined);
  }

  const renderReset = (label: string, initialCode?: string) =>
    initialCode !== undefined &&
    initialCode !== code && (
      <Confirm
        label={label}
        question={t('resetQuestion')}
        yes={t('replace')}
        no={practiceT('cancel')}
        onYes={() => saveCode(initialCode, code)}
      />
    );

  return (
    <div id={id} className="lab level wide" role="group" aria-label={level.title} data-search-ignore="">
      <div className="actions spread">
        <p>
          <b>{level.title}</b> {hasPassed && <span className="badge good">{t('passedBefore')}</span>}
        </p>
        <RadioGroup<Language>
          label={t('language')}
          options={[
            ['python', 'Python'],
            ['javascript', 'TypeScript'],
          ]}
          value={language}
          onChange={selectLanguage}
        />
      </div>
      <div className="level-panes needs-script">
        <div onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && submitCode()}>
          <CodeEditor label={t('editor')} path={path} value={code} onChange={(text) => saveCode(text)} />
        </div>
        <div className="stack">
          <RuntimeLoadButton
            language={language}
            label={t(status === 'running' ? 'grading' : 'grade')}
            onStart={submitCode}
          />
          <div role="status">
            {status === 'failed' ? (
              <p className="status-message bad">{t('runtimeFailed')}</p>
            ) : (
              grade && <GradeSummary grade={grade} code={code} />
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
      {shownResult && shownResult.exchanges.length > 0 && (
        <ScenarioStepper title={level.scenarios[shownIndex]?.name ?? ''} result={shownResult} />
      )}
      <div className="actions needs-script">
        {hintButton}
        {renderReset(t('resetToOwn'), previousCode)}
        {renderReset(
          t(level.previousNames.length > 0 ? 'resetToExample' : 'resetToStarter'),
          level.starter[language],
        )}
        <DownloadButton language={language} code={code} />
      </div>
      {hintList}
      <LazyDetails className="needs-script" summary={practiceT('solution')}>
        {() => <CodeEditor label={practiceT('solution')} path={path} value={level.solution[language]} />}
      </LazyDetails>
    </div>
  );
}
