import type { Trace, TurnRecord } from './trace.ts';

export const STUCK_KINDS = ['repeating', 'alternating', 'drifting'] as const;
export type StuckKind = (typeof STUCK_KINDS)[number];

/** The id of a stuck lab's answer for one run. It is a key in stored progress, so its form is public. */
export const getDiagnosisId = (labId: string, runName: string, kind: StuckKind) =>
  `${labId}-${runName}-${kind}`;

/** Two turns have equal signatures if they requested the same tools with the same arguments. */
export const getTurnSignature = (turn?: TurnRecord) =>
  JSON.stringify(turn?.calls.map(({ call }) => [call.tool, call.args]));

/** Classifies a non-terminating run by its last eight turns that have tool calls. */
export function classifyStuckRun(trace: Trace): StuckKind {
  const signatures = trace.turns
    .filter(({ calls }) => calls.length > 0)
    .slice(-8)
    .map(getTurnSignature);
  const distinctCount = new Set(signatures).size;
  if (distinctCount === 1) return 'repeating';
  return distinctCount < signatures.length ? 'alternating' : 'drifting';
}
