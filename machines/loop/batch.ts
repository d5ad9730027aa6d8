import { getArgumentError } from '../tools/arguments.ts';
import type { ModelResponse, ToolResult } from '../types/events.ts';
import type { Batch, LoopContext, LoopSettings, ToolCallState } from './context.ts';

export const ABORTED_RESULT: ToolResult = { text: 'Operation aborted', isError: true, cause: 'aborted' };

export const isFailedResponse = ({ stopReason }: ModelResponse) =>
  stopReason === 'error' || stopReason === 'aborted';

export function createBatch(response: ModelResponse, { mode, tools }: LoopSettings): Batch {
  const calls = isFailedResponse(response) ? [] : response.calls;
  const isTruncated = response.stopReason === 'length';
  return {
    callStates: calls.map((call) => ({ call, status: 'waiting' })),
    isSequential:
      isTruncated || mode === 'sequential' || calls.some((call) => tools.get(call.tool)?.isSequential),
    isTruncated,
  };
}

export const hasCallWithStatus = (batch: Batch, status: ToolCallState['status']) =>
  batch.callStates.some((callState) => callState.status === status);

/**
 * Returns the first call in request order that has `status`. Throws if there is none, so guard with
 * `hasCallWithStatus`.
 */
export function getFirstCallWithStatus(batch: Batch, status: ToolCallState['status']): ToolCallState {
  const callState = batch.callStates.find((candidate) => candidate.status === status);
  if (!callState) {
    const actualStatuses = batch.callStates.map((candidate) => candidate.status).join(', ');
    throw new Error(`Expected a tool call with status "${status}", but the batch has [${actualStatuses}].`);
  }
  return callState;
}

export function setCallStatus(
  batch: Batch,
  id: string,
  status: ToolCallState['status'],
  result?: ToolResult,
): Batch {
  const callStates = batch.callStates.map((callState) =>
    callState.call.id === id
      ? { call: callState.call, status, result: result ?? callState.result }
      : callState,
  );
  return { ...batch, callStates };
}

/** Returns the error result if the started call must not reach the gate. The checks are in Pi's order. */
export function validateToolCall({ batch, isAborted, settings }: LoopContext): ToolResult | undefined {
  const { tool, args } = getFirstCallWithStatus(batch, 'started').call;
  const createRejection = (text?: string) =>
    text ? { text, isError: true, cause: 'refused' as const } : undefined;
  if (batch.isTruncated)
    return createRejection(`Tool call "${tool}" was not executed: the response was cut off.`);
  if (isAborted) return ABORTED_RESULT;
  const declaration = settings.tools.get(tool);
  if (!declaration)
    return createRejection(settings.formatUnknownToolError?.(tool) ?? `Tool ${tool} not found`);
  return createRejection(getArgumentError(tool, declaration, args));
}

/** Returns `false` if the batch is empty or every result in it has `terminate: true`. */
export const requiresNextTurn = ({ callStates }: Batch) =>
  callStates.some((callState) => !callState.result?.terminate);
