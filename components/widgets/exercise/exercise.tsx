import { useEffect, useMemo, useState } from 'react';
import type { HighlightIndex } from '#lib/code-lines.ts';
import { saveSubmission } from '#lib/progress/submissions.ts';
import { saveTurns, saveVerdict } from '#lib/progress/exercise-attempt.ts';
import { practiceStrings } from '#lib/i18n/practice.ts';
import type { WidgetProps } from '#lib/widget-data.ts';
import { Playback } from '#machines/playback/playback.ts';
import { appendTurn } from '#machines/practice/attempt.ts';
import type { Verdict } from '#machines/practice/grading.ts';
import { piAgent } from '#machines/simulation/pi-agent.ts';
import type { ScriptedTurn } from '#machines/types/run-script.ts';
import { splitIntoRuns } from '#machines/trace/runs.ts';
import { useRecordKey } from '../../providers/progress-provider.tsx';
import { useCourse, useTranslator } from '../../providers/course-provider.tsx';
import { StepperView } from '../../stepper/stepper-view.tsx';
import { usePlayer } from '../../stepper/use-player.ts';
import { Confirm } from '../../ui/confirm.tsx';
import { downloadFile } from '../../ui/download.ts';
import { LazyDetails } from '../../ui/lazy-details.tsx';
import { useHints } from '../runtime/hints.tsx';
import { RuntimeLoadButton, shellClient, useRuntimeStatus } from '../runtime/runtime.tsx';
import Versions from '../versions.tsx';
import { Composer } from './composer.tsx';
import { AttemptSummary } from './debrief.tsx';
import { useExerciseAttempt } from './use-exercise-attempt.ts';
import { GradingResult } from './verdict.tsx';
import '../labs/labs.css';
import './exercise.css';

const HIDDEN_CONTROLS = ['beats', 'mode', 'play', 'scrubber', 'machine', 'timeline', 'context'] as const;
/** A model can't see the files, so nor can the learner until the run is over. */
const HIDDEN_CONTROLS_IN_RUN = [...HIDDEN_CONTROLS, 'files'] as const;

function Solution({ playback, highlightIndex }: { playback: Playback; highlightIndex: HighlightIndex }) {
  return (
    <StepperView
      player={usePlayer({ playback, view: 'transcript' })}
      highlightIndex={highlightIndex}
      hiddenControls={['beats', 'mode']}
    />
  );
}

async function downloadRun({ trace, source }: Playback, name: string) {
  const [{ convertTraceToRunFile }, { serializeRunFile }] = await Promise.all([
    import('#lib/run-file/convert-trace.ts'),
    import('#lib/run-file/serialize.ts'),
  ]);
  for (const run of splitIntoRuns(trace))
    downloadFile(
      `${name}-attempt.yaml`,
      serializeRunFile(convertTraceToRunFile(trace, run, source.run.title).file),
      'application/yaml',
    );
}

export default function Exercise({
  id,
  name,
  title,
  solution,
  highlightIndex,
  checks,
  checksHash,
  language,
  hints,
}: WidgetProps<'Exercise'>) {
  const t = useTranslator(practiceStrings);
  const { store } = useCourse();
  const { key, saved, setup, isOutdated, script, turns, attempt } = useExerciseAttempt(id, solution, title);
  const solutionPlayback = useMemo(
    () => new Playback({ run: solution, agent: piAgent }, { mode: 'parallel' }),
    [solution],
  );
  const { playback, stepIndex, isOver } = attempt;
  const player = usePlayer({ playback, stepIndex, maxStepIndex: stepIndex, view: 'transcript' });
  const { send } = player;
  useEffect(
    () => send({ type: 'load', playback, stepIndex, maxStepIndex: stepIndex }),
    [send, playback, stepIndex],
  );

  const [isStarted, setStarted] = useState(false);
  const isReady = useRuntimeStatus(language) === 'ready' && isStarted;
  const [turnController, setTurnController] = useState<AbortController>();
  const [hasRuntimeFailed, setRuntimeFailed] = useState(false);
  const { hintButton, hintList } = useHints(id, hints);
  const verdict = saved?.verdict?.checksHash === checksHash ? saved.verdict : undefined;
  const goalKey = useRecordKey('goal', id);

  function recordVerdict(nextVerdict: Verdict) {
    // Another tab, or an edit to the hidden tests, grades the same attempt again.
    const isRegraded = store.getLatest(key)?.value.verdict !== undefined;
    if (!isRegraded || (nextVerdict.passed && !store.getLatest(goalKey)))
      saveSubmission(store, goalKey, { right: nextVerdict.passed });
    if (saved) saveVerdict(store, key, saved, { ...nextVerdict, checksHash });
    if (nextVerdict.passed) store.save(goalKey, true);
  }

  async function submitTurn(turn: ScriptedTurn) {
    const { resetCount } = store;
    const controller = new AbortController();
    const onKeyDown = ({ key }: KeyboardEvent) => key === 'Escape' && controller.abort();
    setTurnController(controller);
    setRuntimeFailed(false);
    // The listener is on the document, so that a hanging command can be stopped from any focused element.
    document.addEventListener('keydown', onKeyDown);
    const nextTurns = await appendTurn(script, turns, turn, (command, fileMap) =>
      shellClient.runCommand(command, fileMap, { language, signal: controller.signal }),
    ).catch(() => undefined);
    document.removeEventListener('keydown', onKeyDown);
    const isRecorded = nextTurns !== undefined && store.resetCount === resetCount;
    if (isRecorded) saveTurns(store, key, saved, setup, nextTurns);
    // A turn that wrote a large file is shown as running until it has been stored.
    if (!store.isIdle) await store.waitUntilIdle();
    setTurnController(undefined);
    setRuntimeFailed(!nextTurns);
    return isRecorded;
  }

  return (
    <div id={id} className="lab exercise" role="group" aria-label={title} data-search-ignore="">
      <StepperView
        {...{ player, highlightIndex }}
        hiddenControls={isOver ? HIDDEN_CONTROLS : HIDDEN_CONTROLS_IN_RUN}
      />
      <div className="stack needs-script">
        {isOutdated && <p className="status-message">{t('outdated')}</p>}
        {!isReady && !verdict && (
          <RuntimeLoadButton
            language={language}
            label={t(turns.length > 0 ? 'resume' : 'start')}
            onStart={() => setStarted(true)}
          />
        )}
        {isReady && !isOver && (
          <Composer
            id={id}
            turnNumber={turns.length + 1}
            fileMap={attempt.fileMap}
            onStop={turnController && (() => turnController.abort())}
            onSubmit={submitTurn}
          />
        )}
        {hasRuntimeFailed && (
          <p role="alert" className="status-message bad">
            {t('runtimeFailed')}
          </p>
        )}
        {isOver && (isReady || verdict) && (
          <GradingResult
            {...{ checks, language, verdict }}
            fileMap={attempt.fileMap}
            onVerdict={recordVerdict}
          />
        )}
        {isOver && <AttemptSummary learnerPlayback={playback} solutionPlayback={solutionPlayback} />}
        <div className="actions">
          {hintButton}
          {isOver && (
            <button onClick={() => saveTurns(store, key, saved, setup, turns.slice(0, -1))}>
              {t('reopen')}
            </button>
          )}
          {isOver && <button onClick={() => downloadRun(playback, name)}>{t('download')}</button>}
          {turns.length > 0 && !turnController && (
            <Confirm
              label={t('restart')}
              question={t(saved?.hasPassed ? 'restartSolvedQuestion' : 'restartQuestion')}
              yes={t(saved?.hasPassed ? 'restart' : 'erase')}
              no={t('cancel')}
              onYes={() => store.save(key, { turns: [] }, saved?.hasPassed && 'reset')}
            />
          )}
        </div>
        {hintList}
        <Versions recordKey={key} />
      </div>
      <LazyDetails className="example-solution needs-script" summary={t('solution')}>
        {() => <Solution playback={solutionPlayback} highlightIndex={highlightIndex} />}
      </LazyDetails>
    </div>
  );
}
