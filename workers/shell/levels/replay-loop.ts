import { getCallName, type LoopReplay, type LoopSuspension } from '#lib/playground/own-loop/replay.ts';
import { LOOP_FILE_NAMES } from '#machines/levels/scenario.ts';
import type { Engines } from '../shell.ts';
import { runDriver } from './run-driver.ts';

/** Runs the loop from its start, answers its host calls from `replies`, and stops it at the first that has none. */
export async function replayLoop(
  { language, code, replies }: LoopReplay,
  engines: Engines,
): Promise<LoopSuspension> {
  let suspension: LoopSuspension | undefined;
  let replyIndex = 0;
  const fileName = LOOP_FILE_NAMES[language];
  const { endlessLine, error } = await runDriver({ language, code, fileName }, engines, (message) => {
    // The page ends an aborted loop itself, so this call needs no round trip.
    if (message.type === 'aborted' && !suspension) return { value: false };
    const reply = replies[replyIndex++];
    if (!reply) suspension ??= { message };
    else if (reply.callName !== getCallName(message)) suspension ??= { failure: 'diverged' };
    return suspension ? { stop: true } : { value: reply?.value };
  });
  return suspension ?? (endlessLine ? { failure: 'endless' } : { failure: 'exception', error });
}
