import { useSelector } from '@xstate/react';
import { useEffect, useEffectEvent } from 'react';
import { isSharedAttempt, type PlayerState } from '#machines/player/machine.ts';
import { parsePlayerState, serializePlayerState } from '#machines/player/url-codec.ts';
import { useSessionText } from '../../ui/use-session-text.ts';
import type { PlayerActor } from '../use-player.ts';

const DEFAULT_STATE: PlayerState = {
  stepIndex: 0,
  view: 'transcript',
  options: { mode: 'parallel' },
  userActions: [],
};

/** Keeps the learner's finished attempts across a reload, as one link per line. */
export function useStoredAttempts(id: string, player: PlayerActor) {
  const [storedLinks, setStoredLinks] = useSessionText(`${id}/attempts`);
  const { send } = player;
  const links = useSelector(player, ({ context }) =>
    context.attempts
      .filter((playback) => !isSharedAttempt({ ...context, playback }))
      .map(({ options, userActions }) => serializePlayerState(id, { ...DEFAULT_STATE, options, userActions }))
      .join('\n'),
  );

  const restoreAttempts = useEffectEvent(() => {
    if (storedLinks === links) return;
    const states = storedLinks.split('\n').flatMap((link) => parsePlayerState(link, id, DEFAULT_STATE) ?? []);
    send({ type: 'restoreAttempts', attempts: states });
  });
  useEffect(() => restoreAttempts(), [storedLinks]);
  useEffect(() => {
    if (links) setStoredLinks(links);
  }, [links, setStoredLinks]);
}
