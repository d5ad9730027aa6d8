/** The actions of Pi's editor on the text of the message box. */

import { getQueuedMessages } from '../trace/trace.ts';
import type { Offer } from '../types/run-script.ts';
import type { PlayerContext, PlayerEvent } from './machine.ts';

export type DraftAction = 'steer' | 'followUp' | 'takeBack' | 'abort' | 'clear';
type Position = Pick<PlayerContext, 'playback' | 'stepIndex'>;

const SEPARATOR = '\n\n';

const containsParagraph = (text: string, paragraph: string) =>
  `${SEPARATOR}${text}${SEPARATOR}`.includes(`${SEPARATOR}${paragraph}${SEPARATOR}`);

const listQueuedMessages = ({ playback, stepIndex }: Position) =>
  getQueuedMessages(playback.trace, playback.getStep(stepIndex).eventCount).map(({ message }) => message);

export const getEditorState = (position: Position) => ({
  isIdle: position.playback.getStep(position.stepIndex).kind === 'end',
  hasQueuedMessages: listQueuedMessages(position).length > 0,
});

export const isDraftActionEnabled = (
  { isIdle, hasQueuedMessages }: ReturnType<typeof getEditorState>,
  text: string,
  action: DraftAction,
) =>
  ({
    steer: text.trim() !== '',
    followUp: text.trim() !== '',
    takeBack: hasQueuedMessages,
    abort: !isIdle,
    clear: text !== '',
  })[action];

/** Returns the text of the box after `action`, and the event that the player must receive. */
export function performDraftAction(
  position: Position,
  text: string,
  action: DraftAction,
): { text: string; event?: PlayerEvent } {
  const state = getEditorState(position);
  if (!isDraftActionEnabled(state, text, action)) return { text };
  if (action === 'clear') return { text: '' };
  if (action === 'steer' || action === 'followUp')
    return {
      text: '',
      event: { type: 'userAction', action: state.isIdle ? 'prompt' : action, text: text.trim() },
    };
  const event: PlayerEvent = { type: 'userAction', action: action === 'abort' ? 'escape' : 'dequeue' };
  // During a recovery, Pi's Escape cancels the wait and leaves the queues unchanged.
  if (action === 'abort' && position.playback.getStep(position.stepIndex).kind === 'recovery')
    return { text, event };
  // After Back, a message can be in its queue and already in the box.
  const returnedTexts = ['steer', 'followUp']
    .flatMap((via) => listQueuedMessages(position).filter((message) => message.via === via))
    .map((message) => message.text)
    .filter((returnedText) => !containsParagraph(text, returnedText));
  return { text: [...returnedTexts, text].filter(Boolean).join(SEPARATOR), event };
}

/** Replaces an offer that is already in `text` with `offerText`, and keeps what the learner typed. */
export function insertOffer(text: string, offers: Offer[], offerText: string): string {
  const typedParagraphs = text
    .split(SEPARATOR)
    .filter((paragraph) => paragraph.trim() && !offers.some((offer) => offer.text === paragraph));
  return [...typedParagraphs, offerText].join(SEPARATOR);
}
