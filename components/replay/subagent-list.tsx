import { memo, type ReactNode } from 'react';
import { diagnosisStrings } from '#lib/i18n/diagnosis.ts';
import { replayStrings } from '#lib/i18n/replay.ts';
import type { Translate } from '#lib/i18n/translator.ts';
import { createSentence, formatSentences, type DiagnosisKey } from '#lib/logs/diagnosis/finding.ts';
import { MAX_SUBAGENT_DEPTH, type Subagent } from '#lib/logs/subagents/link.ts';
import { findStartingCall, type LoadedSession } from '#lib/logs/subagents/load-session.ts';
import type { Usage } from '#machines/types/events.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { truncateText } from '../stepper/labels.ts';

const formatUsage = (
  key: 'ownTokens' | 'totalTokens',
  { inputTokens = 0, outputTokens = 0 }: Partial<Usage>,
  t: Translate<DiagnosisKey>,
) => formatSentences([createSentence(key, { inputTokens, outputTokens })], t);

interface SubagentCardProps {
  subagent: Subagent;
  onOpen: (subagent: Subagent, button: HTMLElement) => void;
  /** Additional buttons. */
  children?: ReactNode;
}

export function SubagentCard({ subagent, onOpen, children }: SubagentCardProps) {
  const t = useTranslator(replayStrings);
  const diagnosisT = useTranslator(diagnosisStrings);
  const { session, omission, location, callId } = subagent;
  const prompt = truncateText(subagent.prompt, 100);
  return (
    <div className="subagent-card">
      <div>
        <span>
          <b>{t('subagent')}</b> {prompt}
        </span>
        {session && <small>{formatUsage('ownTokens', session.ownUsage, diagnosisT)}</small>}
        {session && session.subagents.length > 0 && (
          <small>{formatUsage('totalTokens', session.totalUsage, diagnosisT)}</small>
        )}
        {!callId && <small>{diagnosisT('noCall')}</small>}
        {omission && (
          <small>
            {diagnosisT(omission, { depth: MAX_SUBAGENT_DEPTH })} {location && diagnosisT('subagentLocation')}{' '}
            {location && <code>{location}</code>}
          </small>
        )}
      </div>
      <div className="actions">
        {children}
        {session && (
          <button
            aria-label={t('openNamedSubagent', { prompt })}
            onClick={({ currentTarget }) => onOpen(subagent, currentTarget)}
          >
            {t('openSubagent')}
          </button>
        )}
      </div>
    </div>
  );
}

/** `onSeekNext` receives event indexes. */
export const SubagentList = memo(function SubagentList({
  loadedLog: { subagents, ownUsage, playback },
  onOpen,
  onSeekNext,
}: {
  loadedLog: LoadedSession;
  onOpen: SubagentCardProps['onOpen'];
  onSeekNext: (events: number[]) => void;
}) {
  const t = useTranslator(replayStrings);
  const diagnosisT = useTranslator(diagnosisStrings);
  if (subagents.length === 0) return null;

  function seekToCall(subagent: Subagent) {
    const { appended, started } = findStartingCall(playback.trace, subagent) ?? {};
    const event = appended ?? started ?? playback.trace.turns[(subagent.turn ?? 0) - 1]?.responded;
    onSeekNext([event?.index ?? 0]);
  }

  const renderList = (items: Subagent[]) => (
    <ul>
      {items.map((subagent, index) => (
        <li key={index}>
          <SubagentCard subagent={subagent} onOpen={onOpen}>
            {items === subagents && subagent.turn && (
              <button onClick={() => seekToCall(subagent)}>{t('showCall', { n: subagent.turn })}</button>
            )}
          </SubagentCard>
          {subagent.session &&
            subagent.session.subagents.length > 0 &&
            renderList(subagent.session.subagents)}
        </li>
      ))}
    </ul>
  );
  return (
    <section className="stack subagent-list" aria-label={t('subagents')}>
      <h2>{t('subagents')}</h2>
      <p className="muted">
        {t('sessionTokens', { tokens: formatUsage('ownTokens', ownUsage, diagnosisT) })}
      </p>
      {renderList(subagents)}
    </section>
  );
});
