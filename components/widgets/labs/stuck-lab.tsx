import { useMemo, useState } from 'react';
import { labStrings } from '#lib/i18n/labs.ts';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import type { WidgetProps } from '#lib/widget-data.ts';
import { createLimitedPlayback } from '#machines/playback/limits.ts';
import { summarizeRun } from '#machines/playback/run-summary.ts';
import { Playback } from '#machines/playback/playback.ts';
import type { RunScript } from '#machines/types/run-script.ts';
import type { Guard } from '#machines/types/events.ts';
import { getPartialResult, formatStepLog } from '#machines/trace/step-log.ts';
import { getDiagnosisId, STUCK_KINDS } from '#machines/trace/stuck.ts';
import { Question } from '../questions/question.tsx';
import { useTranslator } from '../../providers/course-provider.tsx';
import { useControlledPlayer, usePlayerPosition, type PlayerActor } from '../../stepper/use-player.ts';
import { RadioGroup } from '../../ui/radio-group.tsx';
import { downloadFile } from '../../ui/download.ts';
import { LazyDetails } from '../../ui/lazy-details.tsx';
import { GuardComparisonTable, GuardSwitches, createGuardOptions, type Budgets } from './guards.tsx';
import { LabStepper } from './lab-stepper.tsx';
import './labs.css';

/** Shows the stop reason and the partial result, with buttons to abort the run and download its log. */
function StopStatus({ player }: { player: PlayerActor }) {
  const { send } = player;
  const { playback, stepIndex } = usePlayerPosition(player);
  const t = useTranslator(labStrings);
  const stepperT = useTranslator(stepperStrings);
  const { source, options, trace, hasEnded } = playback;
  const { stoppedBy, inputTokens, durationMs } = summarizeRun(playback);
  const calls = t('modelCalls', { n: trace.turns.filter(({ pendingResponse }) => pendingResponse).length });
  const statusValues = {
    guard: stoppedBy ? stepperT(stoppedBy) : '',
    calls,
    tokens: t.formatNumber(inputTokens),
    s: t.formatSeconds(durationMs),
  };
  function abortRun() {
    const userActions = [
      { triggerEvent: `turn_end:${playback.getStep(stepIndex).turn}`, action: 'abort' as const },
    ];
    send({ type: 'load', playback: new Playback(source, options, userActions), stepIndex: stepIndex + 2 });
  }
  return (
    <>
      <div role="status" className="status-message">
        <b>{hasEnded ? t(stoppedBy ? 'stoppedAfter' : 'stoppedByHand', statusValues) : t('unguarded')}</b>{' '}
        {hasEnded && `${t('partial')} ${getPartialResult(trace).join(' ') || t('nothingYet')}`}
      </div>
      <div className="actions">
        <button aria-disabled={hasEnded} onClick={() => hasEnded || abortRun()}>
          {t('stop')}
        </button>
        <button
          onClick={() =>
            downloadFile(
              `${source.run.name}.jsonl`,
              formatStepLog(
                trace,
                hasEnded ? undefined : playback.getStep(Math.max(1, stepIndex)).eventCount,
              ),
              'application/jsonl',
            )
          }
        >
          {t('download')}
        </button>
      </div>
    </>
  );
}

function StuckCase({
  id,
  run,
  kind,
  budgets,
}: {
  id: string;
  run: RunScript;
  kind: (typeof STUCK_KINDS)[number];
  budgets: Budgets;
}) {
  const t = useTranslator(labStrings);
  const [enabledGuards, setEnabledGuards] = useState<Guard[]>([]);
  const { steps, seconds, tokens } = budgets;
  const player = useControlledPlayer(
    useMemo(
      () => createLimitedPlayback(run, createGuardOptions(enabledGuards, { steps, seconds, tokens })),
      [run, enabledGuards, steps, seconds, tokens],
    ),
  );
  return (
    <>
      <LabStepper player={player} />
      <Question
        id={getDiagnosisId(id, run.name, kind)}
        prompt={<p>{t('whichKind')}</p>}
        options={STUCK_KINDS.map((candidate) => t(candidate))}
        reasons={STUCK_KINDS.map((candidate) => t(`${candidate}Is`))}
        correctIndexes={[STUCK_KINDS.indexOf(kind)]}
      />
      <p className="label">{t('guards')}</p>
      <GuardSwitches enabledGuards={enabledGuards} budgets={budgets} onChange={setEnabledGuards} />
      <StopStatus player={player} />
    </>
  );
}

export default function StuckLab({ id, cases, steps, seconds, tokens }: WidgetProps<'StuckLab'>) {
  const t = useTranslator(labStrings);
  const [selectedIndex, setSelectedIndex] = useState(0);
  const current = cases[selectedIndex];
  return (
    <div id={id} className="lab" role="group" aria-label={t('models')} data-search-ignore="">
      <RadioGroup
        label={t('models')}
        options={cases.map(({ run }, index) => [index, run.title])}
        value={selectedIndex}
        onChange={setSelectedIndex}
      />
      {current && <StuckCase key={selectedIndex} id={id} {...current} budgets={{ steps, seconds, tokens }} />}
      <LazyDetails summary={t('catches')}>
        {() => <GuardComparisonTable {...{ cases, steps, seconds, tokens }} />}
      </LazyDetails>
    </div>
  );
}
