import { getQueuedMessages } from '#machines/trace/trace.ts';
import { useSessionText } from '../../ui/use-session-text.ts';
import { usePlayerPosition, type PlayerActor } from '../use-player.ts';

export type DraftAction = 'steer' | 'followUp' | 'takeBack' | 'abort' | 'clear';
export type Draft = ReturnType<typeof useDraft>;

const SEPARATOR = '\n\n';

const containsParagraph = (text: string, paragraph: string) =>
  `${SEPARATOR}${text}${SEPARATOR}`.includes(`${SEPARATOR}${paragraph}${SEPARATOR}`);

/** The text of the message box, and the actions of Pi's editor on it. */
export function useDraft(id: string, player: PlayerActor) {
  const { send } = player;
  const { playback, stepIndex } = usePlayerPosition(player);
  const [text, setText] = useSessionText(`${id}/draft`);
  const { kind, eventCount } = playback.getStep(stepIndex);
  const isIdle = kind === 'end';
  const queuedMessages = getQueuedMessages(playback.trace, eventCount).map(({ message }) => message);
  const hasText = text.trim() !== '';
  const isEnabled: Record<DraftAction, boolean> = {
    steer: hasText,
    followUp: hasText,
    takeBack: queuedMessages.length > 0,
    abort: !isIdle,
    clear: text !== '',
  };

  function performAction(action: DraftAction) {
    if (!isEnabled[action]) return;
    // During a recovery, Pi's Escape cancels the wait and leaves the queues unchanged.
    if (action === 'abort' && kind === 'recovery') return send({ type: 'userAction', action: 'escape' });
    if (action === 'takeBack' || action === 'abort') {
      // After Back, a message can be in its queue and already in the box.
      const returnedTexts = ['steer', 'followUp']
        .flatMap((via) => queuedMessages.filter((message) => message.via === via))
        .map((message) => message.text)
        .filter((returnedText) => !containsParagraph(text, returnedText));
      setText([...returnedTexts, text].filter(Boolean).join(SEPARATOR));
      return send({ type: 'userAction', action: action === 'abort' ? 'escape' : 'dequeue' });
    }
    setText('');
    if (action !== 'clear')
      send({ type: 'userAction', action: isIdle ? 'prompt' : action, text: text.trim() });
  }

  /** Replaces a suggestion that is already in the box, and keeps what the learner typed. */
  function insertOffer(offerText: string) {
    const { offers } = playback.source.run;
    const typedParagraphs = text
      .split(SEPARATOR)
      .filter((paragraph) => paragraph.trim() && !offers.some((offer) => offer.text === paragraph));
    setText([...typedParagraphs, offerText].join(SEPARATOR));
  }

  return { text, setText, isIdle, isEnabled, performAction, insertOffer };
}
