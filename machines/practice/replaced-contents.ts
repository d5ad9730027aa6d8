import { normalizePath } from '../tools/arguments.ts';
import { listPathVariants } from '../tools/exercise-tools.ts';
import type { ScriptedCall, ScriptedTurn } from '../types/run-script.ts';

/** Shorter contents are always kept, so that the Files view can show them at each step. */
export const MAX_REPLACED_CONTENT_LENGTH = 20_000;

/** Returns the paths whose content a `read` or an `edit` may depend on. */
const listInputPaths = ({ tool, args }: ScriptedCall) =>
  tool === 'read' || tool === 'edit' ? listPathVariants(`${args.path}`).map(normalizePath) : [];

/**
 * Replaces with a placeholder each large file content that a command wrote and a later command replaced or deleted, unless
 * a `read` or an `edit` may have used it. Every tool result and the final files stay the same.
 */
export function dropReplacedContents(turns: ScriptedTurn[]): ScriptedTurn[] {
  const replacedPaths = new Set<string>();

  function dropContents(call: ScriptedCall): ScriptedCall {
    if (!call.recording?.changes) return call;
    const changes = Object.entries(call.recording.changes).map(([path, content]) =>
      replacedPaths.has(path) && content && content.length > MAX_REPLACED_CONTENT_LENGTH
        ? [path, `(${content.length} characters, which a later command replaced)\n`]
        : [path, content],
    );
    return { ...call, recording: { ...call.recording, changes: Object.fromEntries(changes) } };
  }

  const reversedTurns = turns.toReversed().map((turn) => {
    // The calls of a batch overlap, so an input of one may come from any other, or from an earlier turn.
    const inputPaths = turn.calls.flatMap(listInputPaths);
    for (const path of inputPaths) replacedPaths.delete(path);
    const calls = turn.calls.map(dropContents);
    for (const path of turn.calls.flatMap(({ recording }) => Object.keys(recording?.changes ?? {})))
      if (!inputPaths.includes(path)) replacedPaths.add(path);
    return { ...turn, calls };
  });
  return reversedTurns.reverse();
}
