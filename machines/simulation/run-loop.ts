import { createActor } from 'xstate';
import type { LoopOutput, TurnDecision } from '../loop/context.ts';
import { loopMachine } from '../loop/machine.ts';
import { getLoopStateName } from '../loop/state-names.ts';
import { getEventName, type HostEvent, type TraceEvent, type UserMessage } from '../types/events.ts';
import { EffectExecutor } from './effect-executor.ts';
import type { LoopEnvironment, ScheduledUserAction, Simulation } from './environment.ts';
import { VirtualClock } from './virtual-clock.ts';

/** Precomputed, because calling `snapshot.can` at every event would double the cost of a run. */
const STATES_AWAITING_CONTINUE = new Set(
  [...Object.values(loopMachine.states), ...Object.values(loopMachine.states.batch?.states ?? {})]
    .filter((node) => node.transitions.has('continue'))
    .map((node) => node.path.join('.')),
);

/**
 * Runs the loop machine in `environment` on a virtual clock and yields its events. It is deterministic, and returns
 * when no task is left: the agent is idle, or a gate waits for an answer.
 */
export function* runLoop(
  environment: LoopEnvironment,
  scheduledActions: readonly ScheduledUserAction[] = [],
): Simulation {
  const clock = new VirtualClock();
  const actor = createActor(loopMachine, { input: environment.settings });
  const getContext = () => actor.getSnapshot().context;
  const getState = () => getLoopStateName(actor.getSnapshot());
  const emittedEvents: (LoopOutput | HostEvent)[] = [];
  const recordEvent = (event: LoopOutput | HostEvent) => emittedEvents.push(event);
  const executor = new EffectExecutor(environment, clock, {
    send: actor.send,
    recordEvent,
    isAborted: () => getContext().isAborted,
  });
  const session = environment.createSession?.({ clock, send: actor.send, getContext, recordEvent });
  actor.on('*', recordEvent);
  actor.start();

  let messageCount = 0;
  const createMessage = (via: UserMessage['via'], text = ''): UserMessage => ({
    id: ++messageCount,
    via,
    text,
  });

  const actionsByTrigger = Map.groupBy(scheduledActions, ({ triggerEvent }) => triggerEvent);
  const dueActions: ScheduledUserAction[] = [];

  function applyAction({ action, text }: ScheduledUserAction): HostEvent {
    const event: HostEvent = { type: 'user_action', action };
    if (session?.interceptAction(action)) return event;
    if (action === 'prompt' || action === 'steer' || action === 'followUp') {
      event.message = createMessage(action, text);
      actor.send({ type: action, message: event.message });
    }
    if (action === 'dequeue' || action === 'escape') {
      event.dequeuedMessages = [...getContext().steering, ...getContext().followUp];
      actor.send({ type: 'dequeue' });
    }
    if (action === 'abort' || action === 'escape') {
      actor.send({ type: 'abort' });
      executor.abort();
    }
    if (action === 'approve' || action === 'deny') executor.answerGate(action === 'approve');
    return event;
  }

  function* performAction(action: ScheduledUserAction): Simulation {
    const traceEvent: TraceEvent = { ...applyAction(action), timeMs: clock.nowMs, state: getState() };
    yield traceEvent;
    yield* dispatchScheduledActions(getEventName(traceEvent));
  }

  function* dispatchScheduledActions(eventName: string): Simulation {
    const triggeredActions = actionsByTrigger.get(eventName) ?? [];
    actionsByTrigger.delete(eventName);
    for (const action of triggeredActions) {
      if (action.delayMs === undefined) yield* performAction(action);
      else clock.setTimeout(action.delayMs, () => dueActions.push(action));
    }
  }

  function runAfterTurnHook(): TurnDecision | undefined {
    if (getState() !== 'betweenTurns' || getContext().hasFailed) return undefined;
    const { repeatWarning, ...decision } = environment.afterTurn?.(getContext().turnCount) ?? {};
    if (repeatWarning) actor.send({ type: 'steer', message: createMessage('rule', repeatWarning) });
    return decision;
  }

  yield* dispatchScheduledActions('before_prompt');
  actor.send({ type: 'prompt', message: createMessage('prompt', environment.prompt) });

  for (;;) {
    for (let output = emittedEvents.shift(); output; output = emittedEvents.shift()) {
      if (output.type === 'runBeforeCallHook') executor.runBeforeCallHook(output.call);
      else if (output.type === 'executeToolCalls') executor.executeToolCalls(output.calls);
      else {
        const event: TraceEvent = { ...output, timeMs: clock.nowMs, state: getState() };
        if (event.type === 'assistant_start') event.pendingResponse = executor.requestResponse();
        session?.handleEvent(event);
        yield event;
        yield* dispatchScheduledActions(getEventName(event));
      }
    }
    const dueAction = dueActions.shift();
    if (dueAction) yield* performAction(dueAction);
    else if (STATES_AWAITING_CONTINUE.has(getState()))
      actor.send({ type: 'continue', ...runAfterTurnHook() });
    else if (!clock.runNextTask()) return;
  }
}
