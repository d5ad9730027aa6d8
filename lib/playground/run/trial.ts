import { getFileSnapshot } from '#machines/trace/file-snapshots.ts';
import { LiveSession, type LoopDriver } from './session.ts';
import type { RunPolicy, RunServices, Workspace } from './types.ts';

interface TrialOptions {
  services: RunServices;
  driveLoop: LoopDriver;
  policy: RunPolicy;
  signal: AbortSignal;
}

/**
 * Runs the prompt of `workspace` unattended, so without a gate. Resolves to the final files and the tokens of each model
 * call. Rejects after an abort or a provider error, because neither measures the model.
 */
export async function runTrial(workspace: Workspace, { services, driveLoop, policy, signal }: TrialOptions) {
  signal.throwIfAborted();
  const session = LiveSession.create(workspace);
  const { log } = session;
  const { promise: runEnded, resolve } = Promise.withResolvers<void>();
  const abortRun = () => session.abortRun();
  signal.addEventListener('abort', abortRun);
  log.subscribe(() => log.isRunning || resolve());
  session.setPolicy({ ...policy, gate: undefined });
  session.startRun(workspace.prompt, services, driveLoop);
  await runEnded;
  signal.removeEventListener('abort', abortRun);
  signal.throwIfAborted();
  const { response } = log.trace.turns.at(-1) ?? {};
  if (response?.stopReason === 'error') throw new Error(response.error);
  return {
    files: Object.fromEntries(getFileSnapshot(workspace.files, log.trace).fileMap),
    usage: log.trace.turns
      .map((turn) => log.getUsage([turn]))
      .map(({ inputTokens, outputTokens }) => ({ input: inputTokens, output: outputTokens })),
    isEstimate: log.getUsage().isEstimate,
  };
}
