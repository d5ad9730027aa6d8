import { useEffect, useMemo, useState } from 'react';
import type { HighlightIndex } from '#lib/code-lines.ts';
import { parseAttempt, parseVerdict, serializeAttemptTurns } from '#lib/progress/stored-attempt.ts';
import { practiceStrings } from '#lib/i18n/practice.ts';
import type { WidgetProps } from '#lib/widget-data.ts';
import { Playback } from '#machines/playback/playback.ts';
import { createAttempt, appendTurn } from '#machines/practice/attempt.ts';
import type { Verdict } from '#machines/practice/grading.ts';
import { piAgent } from '#machines/simulation/pi-agent.ts';
import type { ScriptedTurn } from '#machines/types/run-script.ts';
import { splitIntoRuns } from '#machines/trace/runs.ts';
import { useRecord, useStoredValue } from '../../providers/progress-provider.tsx';
import { useTranslator } from '../../providers/course-provider.tsx';
import { StepperView } from '../../stepper/stepper-view.tsx';
import { usePlayer } from '../../stepper/use-player.ts';
import { Confirm } from '../../ui/confirm.tsx';
import { downloadFile } from '../../ui/download.ts';
import { LazyDetails } from '../../ui/lazy-details.tsx';
import { useHints } from '../runtime/hints.tsx';
import { RuntimeLoadButton, shellClient, useRuntimeStatus } from '../runtime/runtime.tsx';
import { Composer } from './composer.tsx';
import { AttemptSummary } from './debrief.tsx';
import { GradingResult } from './verdict.tsx';
import '../labs/labs.css';
import './exercise.css';
import { useCommandBeats } from './use-command-beats.ts';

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
  const [saved = '[]', save] = useStoredValue('attempt', id);
  const record = useRecord('attempt', id);
  const turns = useCommandBeats(useMemo(() => parseAttempt(saved) ?? [], [saved]));
  const attempt = useMemo(() => createAttempt(solution, title, turns), [solution, title, turns]);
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
  const { hintButton, hintList } = useHints(hints);
  const verdict = useMemo(() => parseVerdict(saved, checksHash), [saved, checksHash]);
  const goal = useRecord('goal', id);

  function saveTurns(nextTurns: ScriptedTurn[], nextVerdict?: Verdict) {
    // Another tab may have saved turns while a command ran in this one.
    const stored = record.read();
    save(
      serializeAttemptTurns(nextTurns, nextVerdict && { ...nextVerdict, checksHash }),
      stored === saved || stored === '[]' ? undefined : stored,
    );
  }

  function saveVerdict(nextVerdict: Verdict) {
    saveTurns(turns, nextVerdict);
    if (nextVerdict.passed) goal.write(true);
  }

  async function submitTurn(turn: ScriptedTurn) {
    const controller = new AbortController();
    const onKeyDown = ({ key }: KeyboardEvent) => key === 'Escape' && controller.abort();
    setTurnController(controller);
    setRuntimeFailed(false);
    // The listener is on the document, so that a hanging command can be stopped from any focused element.
    document.addEventListener('keydown', onKeyDown);
    const nextTurns = await appendTurn(solution, turns, turn, (command, fileMap) =>
      shellClient.runCommand(command, fileMap, { language, signal: controller.signal }),
    ).catch(() => undefined);
    document.removeEventListener('keydown', onKeyDown);
    setTurnController(undefined);
    if (nextTurns) saveTurns(nextTurns);
    else setRuntimeFailed(true);
    return nextTurns !== undefined;
  }

  return (
    <div id={id} className="lab exercise" role="group" aria-label={title} data-search-ignore="">
      {/* A model can't see the files, so nor can the learner until the run is over. */}
      <StepperView
        player={player}
        highlightIndex={highlightIndex}
        hiddenControls={[
          'beats',
          'mode',
          'play',
          'scrubber',
          'machine',
          'timeline',
          'context',
          ...(isOver ? [] : (['files'] as const)),
        ]}
      />
      <div className="stack needs-script">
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
            onVerdict={saveVerdict}
          />
        )}
        {isOver && <AttemptSummary learnerPlayback={playback} solutionPlayback={solutionPlayback} />}
        <div className="actions">
          {hintButton}
          {isOver && <button onClick={() => saveTurns(turns.slice(0, -1))}>{t('reopen')}</button>}
          {isOver && <button onClick={() => downloadRun(playback, name)}>{t('download')}</button>}
          {turns.length > 0 && !turnController && (
            <Confirm
              label={t('restart')}
              question={t('restartQuestion')}
              yes={t('erase')}
              no={t('cancel')}
              onYes={() => saveTurns([])}
            />
          )}
        </div>
        {hintList}
      </div>
      <LazyDetails className="example-solution needs-script" summary={t('solution')}>
        {() => <Solution playback={solutionPlayback} highlightIndex={highlightIndex} />}
      </LazyDetails>
    </div>
  );
}
