import { runLoop } from '#machines/simulation/run-loop.ts';
import type { ScheduledUserAction, LoopEnvironment } from '#machines/simulation/environment.ts';
import type { ToolDeclaration } from '#machines/types/tool.ts';
import { PI_TOOLS } from '#machines/tools/registry.ts';
import { getEventName, type ToolCall, type TraceEvent } from '#machines/types/events.ts';
import { Trace, getQueuedMessages, type Message } from '#machines/trace/trace.ts';
import type { Input, Output } from './format.ts';

export function createLoopEnvironment(input: Input): LoopEnvironment {
  const tools = new Map<string, ToolDeclaration>(PI_TOOLS);
  for (const [name, { executionMode }] of Object.entries(input.tools)) {
    tools.set(name, {
      parameters: {},
      ...tools.get(name),
      isSequential: executionMode === 'sequential',
    });
  }
  const callSpecs = input.responses.flatMap(({ calls }) => calls);

  function getCallSpec({ id, scriptIndex = -1 }: ToolCall) {
    const spec = callSpecs[scriptIndex];
    if (!spec) throw new Error(`The input has no tool call with id "${id}".`);
    return spec;
  }

  let scriptIndex = 0;
  let responseIndex = 0;
  return {
    settings: { mode: input.mode, steeringMode: input.steeringMode, followUpMode: input.followUpMode, tools },
    prompt: input.prompt,
    generateResponse() {
      const { ms, text, calls, stop, error } = input.responses[responseIndex++] ?? {
        ms: 0,
        text: '',
        calls: [],
      };
      return {
        durationMs: ms,
        response: {
          text,
          calls: calls.map(({ id, tool, args }) => ({ id, tool, args, scriptIndex: scriptIndex++ })),
          error,
          stopReason: stop ?? (calls.length > 0 ? 'toolUse' : 'stop'),
        },
      };
    },
    createToolExecution(call) {
      const { ms, result, isError, throws, terminate, ignoresAbort } = getCallSpec(call);
      return {
        durationMs: ms,
        ignoresAbort,
        lockPath: input.fileQueue ? PI_TOOLS.get(call.tool)?.getLockPath?.(call.args) : undefined,
        abortedText: PI_TOOLS.get(call.tool)?.abortedText,
        execute: () =>
          throws ? { text: String(throws), isError: true } : { text: result, isError, terminate },
      };
    },
    beforeToolCall(call) {
      const { gate } = getCallSpec(call);
      return {
        durationMs: gate?.ms,
        block: gate?.block ? { reason: gate.reason, terminate: gate.terminate } : undefined,
      };
    },
    afterTurn: (turn) => (turn >= (input.endAfterTurn ?? Infinity) ? { stopReason: 'steps' } : undefined),
  };
}

export function toRecordedEvent(event: TraceEvent): Output['events'][number] {
  const baseEvent = { t: event.timeMs, e: getEventName(event) };
  if ('message' in event) return { ...baseEvent, text: event.message?.text };
  if (event.type === 'assistant_end') return { ...baseEvent, stop: event.response.stopReason };
  return event.type === 'tool_end' ? { ...baseEvent, isError: event.result.isError } : baseEvent;
}

function toRecordedMessage(message: Message): Output['messages'][number] {
  if (message.role === 'user' || message.role === 'custom') return { role: 'user', text: message.text };
  if (message.role === 'toolResult') {
    return { role: 'toolResult', id: message.call.id, isError: message.result.isError, text: message.text };
  }
  const { stopReason, text, calls, error } = message.response;
  return { role: 'assistant', stop: stopReason, text, calls: calls.map((call) => call.id), error };
}

export function simulateTrace(
  input: Input,
  environment = createLoopEnvironment(input),
  trace = new Trace(),
): Trace {
  const scheduledActions = input.interjections.map((entry): ScheduledUserAction => ({
    triggerEvent: entry.on,
    delayMs: entry.after,
    action: entry.do,
    text: entry.text,
  }));
  for (const event of runLoop(environment, scheduledActions)) trace.appendEvent(event);
  return trace;
}

/** Runs `input` through the loop machine and returns the result in the format of a recording's `output`. */
export function simulateOutput(input: Input): Output {
  const trace = simulateTrace(input);
  const queuedMessages = getQueuedMessages(trace, trace.events.length);
  const getQueuedTexts = (via: string) =>
    queuedMessages.filter(({ message }) => message.via === via).map(({ message }) => message.text);
  let usedResponseCount = 0;
  return {
    events: trace.events.filter(({ type }) => type !== 'tool_run').map(toRecordedEvent),
    messages: trace.messages.map(toRecordedMessage),
    modelCalls: trace.turns.map(({ requested, pendingResponse, messageCount }) => ({
      t: requested?.timeMs ?? 0,
      ...(pendingResponse ? { response: usedResponseCount++ } : { alreadyAborted: true }),
      saw: messageCount,
    })),
    executed: trace.calls
      .flatMap(({ call, executed, ended }) => (executed ? [{ id: call.id, started: executed, ended }] : []))
      .sort((a, b) => a.started.index - b.started.index)
      .map(({ id, started, ended }) => ({ id, from: started.timeMs, to: ended?.timeMs })),
    queued: { steering: getQueuedTexts('steer'), followUp: getQueuedTexts('followUp') },
    editor: trace.events
      .flatMap((event) => (event.type === 'user_action' ? (event.dequeuedMessages ?? []) : []))
      .map(({ text }) => text),
    unusedResponses: Math.max(0, input.responses.length - usedResponseCount),
  };
}
