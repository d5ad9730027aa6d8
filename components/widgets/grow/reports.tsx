import type { Ref } from 'react';
import { growStrings } from '#lib/i18n/grow.ts';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import { translateTestCounts } from '#lib/i18n/test-counts.ts';
import {
  createCheckpoint,
  type GrowStopReason,
  type Handoff,
  type BacklogItem,
} from '#machines/grow/decision.ts';
import type { GrowContext, GrowPhase } from '#machines/grow/machine.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { InlineCodeText } from '../../ui/inline-code-text.tsx';
import type { StepperTranslator } from '../../stepper/labels.ts';

type StringKey = keyof typeof growStrings.texts;

const formatTasks = (items: BacklogItem[]) => items.map(({ task }) => task).join('; ');
const formatCheck = ({ check }: Handoff, stepperT: StepperTranslator) =>
  check ? `\`${check.command}\`: ${translateTestCounts(check.result, stepperT)}` : '';
const joinItemField = (items: BacklogItem[], key: 'blocker' | 'unblockCondition') =>
  items.flatMap((item) => item[key] ?? []).join(' ');
/** Returns the current item if it is still open, and the remaining items that have no run. */
const getBlockedItems = ({ item, remainingItems }: Handoff) =>
  remainingItems.filter((candidate) => candidate === item || !candidate.run);

function FactList({ facts }: { facts: [StringKey, string][] }) {
  const t = useTranslator(growStrings);
  return (
    <dl className="facts">
      {facts.map(([key, text]) => (
        <div key={key}>
          <dt>{t(key)}</dt>
          <dd>
            <InlineCodeText text={text || t('nothing')} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Facts({
  titleKey,
  facts,
  ref,
}: {
  titleKey: StringKey;
  facts: [StringKey, string][];
  ref?: Ref<HTMLDivElement>;
}) {
  const t = useTranslator(growStrings);
  return (
    <div ref={ref} role="group" aria-label={t(titleKey)} tabIndex={-1}>
      <p className="label">{t(titleKey)}</p>
      <FactList facts={facts} />
    </div>
  );
}

/** The first prompt, then the current item, and its result after the handoff. */
export function IterationSummary({ context, phase }: { context: GrowContext; phase: GrowPhase }) {
  const stepperT = useTranslator(stepperStrings);
  const { backlog, iterations } = context;
  const latest = iterations.at(-1);
  if (!latest) return <FactList facts={[['prompt', backlog.prompt]]} />;
  const { handoff } = latest;
  const details: [StringKey, string][] =
    phase === 'working'
      ? [['scope', backlog.scope]]
      : [
          ['changed', handoff.changedPaths.join(', ')],
          ['validation', translateTestCounts(handoff.check?.result ?? '', stepperT)],
        ];
  return <FactList facts={[['item', handoff.item.task], ...details]} />;
}

export function HandoffReport({ scope, handoff }: { scope: string; handoff: Handoff }) {
  const stepperT = useTranslator(stepperStrings);
  const facts: [StringKey, string][] = [
    ['scope', scope],
    ['changed', handoff.changedPaths.join(', ')],
    ['proven', formatCheck(handoff, stepperT)],
    ['remains', formatTasks(handoff.remainingItems)],
    ['blocker', joinItemField(getBlockedItems(handoff), 'blocker')],
    ['lift', joinItemField(getBlockedItems(handoff), 'unblockCondition')],
  ];
  return <Facts titleKey="handoff" facts={facts} />;
}

export function Signatures({ latest, previous }: { latest: Handoff; previous?: Handoff }) {
  const t = useTranslator(growStrings);
  const stepperT = useTranslator(stepperStrings);
  const [currentCheckpoint, previousCheckpoint] = [
    createCheckpoint(latest),
    previous && createCheckpoint(previous),
  ];
  const formatField = (checkpoint: typeof currentCheckpoint, key: keyof typeof currentCheckpoint) =>
    key === 'plan'
      ? t(checkpoint.plan)
      : (key === 'validation' ? translateTestCounts(checkpoint[key], stepperT) : checkpoint[key]) ||
        t('nothing');
  return (
    <div>
      <p className="label">{t('signature')}</p>
      <table aria-label={t('signature')}>
        <thead>
          <tr>
            <td />
            <th>{t('previous')}</th>
            <th>{t('current')}</th>
          </tr>
        </thead>
        <tbody>
          {(['item', 'files', 'validation', 'blocker', 'plan'] as const).map((key) => (
            <tr key={key}>
              <th scope="row">{t(key)}</th>
              <td>
                {previousCheckpoint ? <InlineCodeText text={formatField(previousCheckpoint, key)} /> : '–'}
              </td>
              <td>
                <InlineCodeText text={formatField(currentCheckpoint, key)} />{' '}
                {previousCheckpoint?.[key] === currentCheckpoint[key] && (
                  <span className="badge">{t('same')}</span>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function StopProof({
  context: { iterations, redirect = '' },
  latest,
  ending,
  ref,
}: {
  ref: Ref<HTMLDivElement>;
  context: GrowContext;
  latest: Handoff;
  ending: GrowStopReason;
}) {
  const t = useTranslator(growStrings);
  const stepperT = useTranslator(stepperStrings);
  const closed = iterations.filter(({ handoff }) => handoff.isClosed).map(({ handoff }) => handoff.item);
  const otherwise = joinItemField(getBlockedItems(latest), 'unblockCondition') || t('stuckRestart');
  const restart =
    ending === 'done'
      ? t('doneRestart')
      : ending === 'redirected'
        ? t('redirectedRestart', { text: redirect })
        : otherwise;
  const facts: [StringKey, string][] = [
    ['whatClosed', formatTasks(closed)],
    ['evidence', [...new Set(iterations.map(({ handoff }) => formatCheck(handoff, stepperT)))].join('\n')],
    ['remains', formatTasks(latest.remainingItems)],
    ['restartIf', restart],
  ];
  return <Facts ref={ref} titleKey={ending === 'redirected' ? 'cancelSummary' : 'proof'} facts={facts} />;
}
