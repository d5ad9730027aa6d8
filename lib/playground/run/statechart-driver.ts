import { createActor } from 'xstate';
import { requiresNextTurn } from '#machines/loop/batch.ts';
import type { LoopInput, LoopOutput, TurnDecision } from '#machines/loop/context.ts';
import { loopMachine } from '#machines/loop/machine.ts';
import { getLoopStateName } from '#machines/loop/state-names.ts';
import { EXERCISE_TOOLS } from '#machines/tools/exercise-tools.ts';
import { isSent } from '#machines/trace/token-counter.ts';
import type { LoopDriver } from './session.ts';
import { PENDING_RESPONSE, type SessionLog } from './session-log.ts';

/** Creates an idle loop that continues the run and turn numbers of `log`, and has its queued messages. */
function createLoopActor(log: SessionLog) {
  // The shell worker runs one command at a time, on a copy of the files.
  const input = { mode: 'sequential', tools: EXERCISE_TOOLS } as const;
  const queuedMessages = log.listQueuedMessages();
  const context = {
    ...createActor(loopMachine, { input }).getSnapshot().context,
    runCount: log.trace.events.findLast((event) => event.type === 'agent_start')?.run ?? 0,
    turnCount: log.trace.turns.length,
    steering: queuedMessages.filter(({ via }) => via === 'steer'),
    followUp: queuedMessages.filter(({ via }) => via === 'followUp'),
  };
  return createActor(loopMachine, { input, snapshot: loopMachine.resolveState({ value: 'idle', context }) });
}

/** Runs the course's loop machine in real time. */
export const driveStatechart: LoopDriver = (host, prompt) => {
  const { log } = host;
  const actor = createLoopActor(log);
  const outputs: LoopOutput[] = [];
  actor.on('*', (output) => outputs.push(output));
  actor.start();

  function handleOutput(output: LoopOutput) {
    const state = getLoopStateName(actor.getSnapshot());
    if (output.type === 'runBeforeCallHook')
      void host.checkGate(output.call).then((block) => sendInput({ type: 'hookResult', block }));
    else if (output.type === 'executeToolCalls')
      for (const call of output.calls)
        void host
          .executeToolCall(call)
          .then((result) => sendInput({ type: 'toolFinished', id: call.id, result }));
    else if (output.type === 'assistant_start') {
      log.appendEvent(
        { ...output, pendingResponse: host.signal.aborted ? undefined : PENDING_RESPONSE },
        state,
      );
      void host.requestResponse().then((response) => sendInput({ type: 'response', response }));
    } else log.appendEvent(output, state);
  }

  /** A limit stops only a run that would make another model call. */
  function decideAfterTurn(): TurnDecision {
    const { value, context } = actor.getSnapshot();
    if (value !== 'betweenTurns' || context.isAborted) return {};
    const continues =
      requiresNextTurn(context.batch) || context.steering.length + context.followUp.length > 0;
    return { stopReason: continues ? host.findExceededLimit() : undefined };
  }

  /** Sends `input`, and advances the loop until it waits for the model, the gate or a tool, or is idle. */
  function sendInput(input: LoopInput) {
    actor.send(input);
    for (;;) {
      for (const output of outputs.splice(0)) handleOutput(output);
      if (!actor.getSnapshot().can({ type: 'continue' })) return;
      actor.send({ type: 'continue', ...decideAfterTurn() });
    }
  }

  // A follow-up message waits while the model has something to answer.
  const isAnswered = log.trace.messages.findLast(isSent)?.role === 'assistant';
  const queue = isAnswered && actor.getSnapshot().context.steering.length === 0 ? 'followUp' : 'steering';
  sendInput(prompt ? { type: 'prompt', message: prompt } : { type: 'resume', queue });
  return {
    enqueueMessage: (message) =>
      sendInput({ type: message.via === 'followUp' ? 'followUp' : 'steer', message }),
    clearQueues: () => sendInput({ type: 'dequeue' }),
    abort: () => sendInput({ type: 'abort' }),
  };
};
