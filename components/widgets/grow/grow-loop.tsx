import { useMachine } from '@xstate/react';
import { useRef, useState } from 'react';
import { growStrings } from '#lib/i18n/grow.ts';
import type { WidgetProps } from '#lib/widget-data.ts';
import type { Backlog } from '#machines/grow/decision.ts';
import { growMachine, getGrowPhase, getGrowStopReason } from '#machines/grow/machine.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { RadioGroup } from '../../ui/radio-group.tsx';
import { Icon } from '../../ui/icon.tsx';
import { BacklogList } from './backlog-list.tsx';
import { ControlPanel } from './control-panel.tsx';
import { HandoffReport, Signatures, StopProof } from './reports.tsx';
import { IterationStepper } from './runs.tsx';
import '../labs/labs.css';
import './grow.css';

type Props = WidgetProps<'GrowLoop'>;

/** Everything of variable height follows the stepper, so that no button moves. */
function ScenarioLoop({
  backlog,
  highlightIndex,
  redirect,
}: Omit<Props, 'backlogs' | 'id'> & { backlog: Backlog }) {
  const [snapshot, send] = useMachine(growMachine, { input: backlog });
  const proofRef = useRef<HTMLDivElement>(null);
  const { context } = snapshot;
  const { iterations } = context;
  const playerActor = snapshot.children.player;
  const phase = getGrowPhase(snapshot);
  const latest = iterations.at(-1);
  const handoffs = (phase === 'working' ? iterations.slice(0, -1) : iterations).map(({ handoff }) => handoff);
  const latestHandoff = handoffs.at(-1);
  const stopReason = getGrowStopReason(snapshot);

  return (
    // `tabIndex` keeps Escape working after a click that focuses no control.
    <div
      className="grow-scenario stack"
      tabIndex={-1}
      onKeyDown={(event) => event.key === 'Escape' && send({ type: 'escape' })}
    >
      <ControlPanel {...{ snapshot, send, redirect }} onShowProof={() => proofRef.current?.focus()} />
      <BacklogList items={backlog.items} openItems={latestHandoff?.remainingItems ?? backlog.items} />
      {latest && playerActor && (
        <IterationStepper
          iterations={iterations}
          playerActor={playerActor}
          highlightIndex={highlightIndex}
          onSelect={(iterationIndex) => send({ type: 'selectIteration', iterationIndex })}
        />
      )}
      {latest && stopReason && (
        <StopProof ref={proofRef} context={context} latest={latest.handoff} ending={stopReason} />
      )}
      {latestHandoff && phase !== 'working' && (
        <div className="pair">
          <HandoffReport scope={backlog.scope} handoff={latestHandoff} />
          <Signatures latest={latestHandoff} previous={handoffs.at(-2)} />
        </div>
      )}
    </div>
  );
}

export default function GrowLoop({ id, backlogs, ...rest }: Props) {
  const t = useTranslator(growStrings);
  const [selectedIndex, setSelectedIndex] = useState(0);
  const [restartCount, setRestartCount] = useState(0);
  const backlog = backlogs[selectedIndex];
  return (
    <div id={id} className="lab wide grow" role="group" aria-label={t('lab')} data-search-ignore="">
      <div className="actions spread">
        {backlogs.length > 1 && (
          <RadioGroup
            label={t('scenario')}
            options={backlogs.map(({ title }, index) => [index, title])}
            value={selectedIndex}
            onChange={setSelectedIndex}
          />
        )}
        <button onClick={() => setRestartCount(restartCount + 1)}>
          <Icon name="reset" /> {t('restart')}
        </button>
      </div>
      {backlog && <ScenarioLoop key={`${selectedIndex} ${restartCount}`} {...rest} backlog={backlog} />}
    </div>
  );
}
