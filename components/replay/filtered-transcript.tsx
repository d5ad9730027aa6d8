import { useState } from 'react';
import { replayStrings } from '#lib/i18n/replay.ts';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import type { TraceMatch } from '#machines/playback/filter.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { usePlayerPosition, type PlayerActor } from '../stepper/use-player.ts';
import { FinishedCall } from '../stepper/views/call.tsx';
import { EventEntry } from '../stepper/views/event.tsx';

/** The number of matches rendered on each side of the current step, and added by each expansion. */
const MATCHES_PER_PAGE = 20;
const EMPTY_HIGHLIGHT_INDEX = {};

/** Lists only `matches`. Like the table, it includes those after the current step. */
export function FilteredTranscript({ player, matches }: { player: PlayerActor; matches: TraceMatch[] }) {
  const t = useTranslator(replayStrings);
  const stepperT = useTranslator(stepperStrings);
  const { send } = player;
  const { playback, stepIndex } = usePlayerPosition(player);
  const [expansion, setExpansion] = useState({ stepIndex, earlierCount: 0, laterCount: 0 });
  if (expansion.stepIndex !== stepIndex) setExpansion({ stepIndex, earlierCount: 0, laterCount: 0 });
  const { earlierCount, laterCount } = expansion;
  const currentIndex = matches.findLastIndex((match) => match.stepIndex < stepIndex) + 1;
  const startIndex = Math.max(0, currentIndex - MATCHES_PER_PAGE - earlierCount);
  const endIndex = currentIndex + MATCHES_PER_PAGE + laterCount;
  return (
    <div className="transcript filtered-transcript">
      {matches.length === 0 && <p className="muted">{t('noMatches')}</p>}
      {startIndex > 0 && (
        <button onClick={() => setExpansion({ ...expansion, earlierCount: earlierCount + MATCHES_PER_PAGE })}>
          {t('earlierMatches')}
        </button>
      )}
      <ol>
        {matches.slice(startIndex, endIndex).map((match, index) => (
          <li
            key={'record' in match ? `call${match.record.number}` : startIndex + index}
            data-from={match.stepIndex}
            data-when={match.stepIndex === stepIndex ? 'now' : undefined}
          >
            {'record' in match ? (
              <>
                <button
                  className="plain message-author"
                  onClick={() => send({ type: 'seek', stepIndex: match.stepIndex })}
                >
                  {stepperT('turn', { n: match.record.turn })}
                </button>
                <FinishedCall record={match.record} highlightIndex={EMPTY_HIGHLIGHT_INDEX} />
              </>
            ) : (
              <EventEntry event={match.event} playback={playback} highlightIndex={EMPTY_HIGHLIGHT_INDEX} />
            )}
          </li>
        ))}
      </ol>
      {endIndex < matches.length && (
        <button onClick={() => setExpansion({ ...expansion, laterCount: laterCount + MATCHES_PER_PAGE })}>
          {t('laterMatches')}
        </button>
      )}
    </div>
  );
}
