import { consoleStrings } from '#lib/i18n/console.ts';
import { getQueuedMessages } from '#machines/trace/trace.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { truncateText } from '../labels.ts';
import { usePlayerPosition, type PlayerActor } from '../use-player.ts';

const MAX_PREVIEW_LENGTH = 120;
const QUEUES = [
  { via: 'steer', name: 'steeringQueue', lands: 'willLand' },
  { via: 'followUp', name: 'followUpQueue', lands: 'willWait' },
] as const;

/** Shows both queues. The run is already simulated, so each message shows the turn in which it will be delivered. */
export function Queues({ player }: { player: PlayerActor }) {
  const { playback, eventCount } = usePlayerPosition(player);
  const t = useTranslator(consoleStrings);
  const queuedMessages = getQueuedMessages(playback.trace, eventCount);
  return (
    <div className="queues" data-part="queues" aria-live="polite">
      {QUEUES.map(({ via, name, lands }) => {
        const queueMessages = queuedMessages.filter(({ message }) => message.via === via);
        return (
          <div key={via} role="group" aria-label={t(name)}>
            <b>{t(name)}</b> {queueMessages.length === 0 && <small>{t('empty')}</small>}
            {queueMessages.map(({ message, delivered }) => (
              <p key={message.id}>
                <span title={message.text}>{truncateText(message.text, MAX_PREVIEW_LENGTH)}</span>{' '}
                <small>{delivered ? t(lands, { n: delivered.turn }) : t('willStay')}</small>
              </p>
            ))}
          </div>
        );
      })}
    </div>
  );
}
