import { shallowEqual, useSelector } from '@xstate/react';
import { getEditorState, performDraftAction, type DraftAction } from '#machines/player/message-draft.ts';
import { useCourse } from '../../providers/course-provider.tsx';
import { useRecordKey } from '../../providers/progress-provider.tsx';
import type { PlayerActor } from '../use-player.ts';

/** Returns a function that performs one of Pi's editor actions on the message box of the stepper `id`. */
export function useDraftActions(id: string, player: PlayerActor) {
  const { store } = useCourse();
  const key = useRecordKey('message', id);
  return (action: DraftAction) => {
    const text = store.get(key)?.value ?? '';
    const result = performDraftAction(player.getSnapshot().context, text, action);
    if (result.event) player.send(result.event);
    if (result.text !== text) store.save(key, result.text);
  };
}

export const useEditorState = (player: PlayerActor) =>
  useSelector(player, ({ context }) => getEditorState(context), shallowEqual);
