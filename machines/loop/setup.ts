import { assertEvent, setup } from 'xstate';
import type { ToolResult } from '../types/events.ts';
import {
  ABORTED_RESULT,
  createBatch,
  getFirstCallWithStatus,
  hasCallWithStatus,
  isFailedResponse,
  setCallStatus,
  validateToolCall,
  requiresNextTurn,
} from './batch.ts';
import {
  dequeueMessages,
  type LoopContext,
  type LoopInput,
  type LoopOutput,
  type LoopSettings,
} from './context.ts';

const typedSetup = setup({
  types: {
    context: {} as LoopContext,
    events: {} as LoopInput,
    emitted: {} as LoopOutput,
    input: {} as LoopSettings,
  },
});

type ActionArgs = { context: LoopContext; event: LoopInput };

/** Creates an action that updates the context and emits at most one event. */
const defineAction = (computeUpdate: (args: ActionArgs) => Partial<LoopContext> & { emit?: LoopOutput }) =>
  typedSetup.enqueueActions(({ context, event, enqueue }) => {
    const { emit, ...contextUpdate } = computeUpdate({ context, event });
    enqueue.assign(contextUpdate);
    if (emit) enqueue.emit(emit);
  });

const endToolCall = ({ batch }: LoopContext, id: string, result: ToolResult) => ({
  batch: setCallStatus(batch, id, 'ended', result),
  emit: { type: 'tool_end' as const, id, result },
});

const getStartedCall = (context: LoopContext) => getFirstCallWithStatus(context.batch, 'started').call;

const getEventMessage = (event: LoopInput) => {
  assertEvent(event, ['prompt', 'steer', 'followUp']);
  return event.message;
};

const getTurnDecision = (event: LoopInput) => (event.type === 'continue' ? event : undefined);

const hasPendingWork = ({ batch, steering, followUp }: LoopContext) =>
  requiresNextTurn(batch) || steering.length > 0 || followUp.length > 0;

export const loopSetup = typedSetup.extend({
  guards: {
    hasMessages: ({ context }) => context.pendingMessages.length > 0,
    hasMoreMessages: ({ context: { pendingMessages, steering } }) =>
      pendingMessages.length > 1 || (pendingMessages[0]?.via === 'prompt' && steering.length > 0),
    hasCalls: ({ context }) => context.batch.callStates.length > 0,
    isInvalidCall: ({ context }) => validateToolCall(context) !== undefined,
    isBlocked: ({ context, event }) => context.isAborted || (event.type === 'hookResult' && !!event.block),
    hasResultToAppend: ({ context: { batch } }) =>
      hasCallWithStatus(batch, 'ended') &&
      (batch.isSequential || batch.callStates.every((callState) => callState.result)),
    hasCallToStart: ({ context: { batch } }) =>
      hasCallWithStatus(batch, 'waiting') && !(batch.isSequential && hasCallWithStatus(batch, 'approved')),
    isAbortedBeforeExecution: ({ context }) =>
      context.isAborted && hasCallWithStatus(context.batch, 'approved'),
    hasUnfinishedCalls: ({ context }) =>
      hasCallWithStatus(context.batch, 'approved') || hasCallWithStatus(context.batch, 'running'),
    mustStop: ({ context, event }) => context.hasFailed || getTurnDecision(event)?.stopReason !== undefined,
    needsCompaction: ({ context, event }) =>
      hasPendingWork(context) && getTurnDecision(event)?.compaction !== undefined,
    hasPendingWork: ({ context }) => hasPendingWork(context),
  },
  actions: {
    queueSteering: defineAction(({ context, event }) => ({
      steering: [...context.steering, getEventMessage(event)],
    })),
    queueFollowUp: defineAction(({ context, event }) => ({
      followUp: [...context.followUp, getEventMessage(event)],
    })),
    clearQueues: defineAction(() => ({ steering: [], followUp: [] })),
    signalAbort: defineAction(() => ({ isAborted: true })),

    startRun: defineAction(({ context, event }) => ({
      runCount: context.runCount + 1,
      isAborted: false,
      ...(event.type === 'resume'
        ? dequeueMessages(context, event.queue)
        : { pendingMessages: [getEventMessage(event)] }),
      emit: { type: 'agent_start', run: context.runCount + 1 },
    })),
    startTurn: defineAction(({ context }) => ({
      turnCount: context.turnCount + 1,
      emit: { type: 'turn_start', turn: context.turnCount + 1 },
    })),
    deliverMessage: defineAction(({ context: { pendingMessages } }) => ({
      emit: pendingMessages[0] && { type: 'user_message', message: pendingMessages[0] },
    })),
    // Steering that was queued before the prompt is delivered in the first turn.
    advancePendingMessages: defineAction(({ context }) =>
      context.pendingMessages[0]?.via === 'prompt'
        ? dequeueMessages(context, 'steering')
        : { pendingMessages: context.pendingMessages.slice(1) },
    ),
    requestResponse: defineAction(({ context }) => ({
      emit: { type: 'assistant_start', turn: context.turnCount },
    })),
    receiveResponse: defineAction(({ context, event }) => {
      assertEvent(event, 'response');
      return {
        hasFailed: isFailedResponse(event.response),
        batch: createBatch(event.response, context.settings),
        emit: { type: 'assistant_end', turn: context.turnCount, response: event.response },
      };
    }),

    startToolCall: defineAction(({ context: { batch } }) => {
      const { id } = getFirstCallWithStatus(batch, 'waiting').call;
      return { batch: setCallStatus(batch, id, 'started'), emit: { type: 'tool_start', id } };
    }),
    rejectToolCall: defineAction(({ context }) =>
      endToolCall(context, getStartedCall(context).id, validateToolCall(context) ?? ABORTED_RESULT),
    ),
    runBeforeCallHook: defineAction(({ context }) => ({
      emit: { type: 'runBeforeCallHook', call: getStartedCall(context) },
    })),
    blockToolCall: defineAction(({ context, event }) => {
      assertEvent(event, 'hookResult');
      const text = event.block?.reason || 'Tool execution was blocked';
      const blockedResult: ToolResult = {
        text,
        isError: true,
        cause: 'blocked',
        terminate: event.block?.terminate,
      };
      return endToolCall(
        context,
        getStartedCall(context).id,
        context.isAborted ? ABORTED_RESULT : blockedResult,
      );
    }),
    approveToolCall: defineAction(({ context }) => ({
      batch: setCallStatus(context.batch, getStartedCall(context).id, 'approved'),
    })),
    abortApprovedCall: defineAction(({ context }) =>
      endToolCall(context, getFirstCallWithStatus(context.batch, 'approved').call.id, ABORTED_RESULT),
    ),
    executeToolCalls: defineAction(({ context: { batch } }) => {
      const calls = batch.callStates
        .filter((callState) => callState.status === 'approved')
        .map((callState) => callState.call);
      if (calls.length === 0) return {};
      const callStates = batch.callStates.map((callState) =>
        callState.status === 'approved' ? { ...callState, status: 'running' as const } : callState,
      );
      return { batch: { ...batch, callStates }, emit: { type: 'executeToolCalls', calls } };
    }),
    finishToolCall: defineAction(({ context, event }) => {
      assertEvent(event, 'toolFinished');
      return endToolCall(context, event.id, event.result);
    }),
    appendToolResult: defineAction(({ context: { batch } }) => {
      const { id } = getFirstCallWithStatus(batch, 'ended').call;
      return { batch: setCallStatus(batch, id, 'appended'), emit: { type: 'tool_result', id } };
    }),

    endTurn: defineAction(({ context }) => ({ emit: { type: 'turn_end', turn: context.turnCount } })),
    // The follow-up queue is polled only if the run would otherwise end.
    pollQueues: defineAction(({ context }) =>
      dequeueMessages(
        context,
        context.steering.length > 0 || requiresNextTurn(context.batch) ? 'steering' : 'followUp',
      ),
    ),
    compactContext: defineAction(({ event }) => {
      const compaction = getTurnDecision(event)?.compaction;
      return { emit: compaction && { type: 'compaction', ...compaction } };
    }),
    pollSteeringQueue: defineAction(({ context }) =>
      context.pendingMessages.length > 0 ? {} : dequeueMessages(context, 'steering'),
    ),
    endRun: defineAction(({ context, event }) => ({
      emit: {
        type: 'agent_end',
        run: context.runCount,
        stoppedBy: context.hasFailed ? undefined : getTurnDecision(event)?.stopReason,
      },
    })),
  },
});
