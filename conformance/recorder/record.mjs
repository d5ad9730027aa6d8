// Plays one input through Pi's real Agent, with a scripted model, fake tools and virtual time.
// It shares no code with the simulator: it is what the simulator is checked against.
import { setMaxListeners } from 'node:events';
import { setImmediate as nextTick } from 'node:timers/promises';
import { Agent } from '@earendil-works/pi-agent-core';
import { createAssistantMessageEventStream } from '@earendil-works/pi-ai';
import { createCodingTools, withFileMutationQueue } from '@earendil-works/pi-coding-agent';

const piTools = Object.fromEntries(createCodingTools('.').map((tool) => [tool.name, tool]));

setMaxListeners(0);

export const textOf = ({ content }) => content.map((block) => block.text ?? '').join('');
const userMessage = (text) => ({ role: 'user', content: [{ type: 'text', text }], timestamp: 0 });

export function virtualTime() {
  const timers = new Set();
  const time = {
    now: 0,
    /** Resolves to false if the signal cuts it short. */
    sleep: (ms, signal) =>
      new Promise((resolve) => {
        if (signal?.aborted) return resolve(false);
        const timer = { due: time.now + ms, resolve };
        timers.add(timer);
        signal?.addEventListener('abort', () => timers.delete(timer) && resolve(false));
      }),
    async run() {
      for (;;) {
        // Pi's file queue looks paths up on the real disk.
        do await nextTick();
        while (process.getActiveResourcesInfo().some((name) => name.startsWith('FSReq')));
        const [timer] = [...timers].sort((a, b) => a.due - b.due);
        if (!timer) return;
        timers.delete(timer);
        time.now = timer.due;
        timer.resolve(true);
      }
    },
  };
  return time;
}

export function scriptedModel(input, time, modelCalls, getMessageFields = () => ({})) {
  let used = 0;
  return (_model, context, { signal }) => {
    const stream = createAssistantMessageEventStream();
    const saw = context.messages.filter(({ role }) => role !== 'system').length;
    modelCalls.push({
      t: time.now,
      ...(signal.aborted ? { alreadyAborted: true } : { response: used }),
      saw,
    });
    const { ms = 0, text, calls = [], stop, error } = (!signal.aborted && input.responses[used++]) || {};
    const empty = { role: 'assistant', content: [], timestamp: 0, ...getMessageFields() };
    stream.push({ type: 'start', partial: empty });
    time.sleep(ms, signal).then((whole) => {
      const blocks = calls.map(({ id, tool, args }) => ({
        type: 'toolCall',
        id,
        name: tool,
        arguments: args,
      }));
      const stopReason = stop ?? (calls.length > 0 ? 'toolUse' : 'stop');
      const message = whole
        ? { ...empty, content: [{ type: 'text', text }, ...blocks], stopReason, errorMessage: error }
        : { ...empty, stopReason: 'aborted' };
      stream.push({ type: 'done', reason: message.stopReason, message });
    });
    return stream;
  };
}

export function fakeTools(input, time, specs, executed) {
  return Object.keys({ ...piTools, ...input.tools }).map((name) => ({
    name,
    description: name,
    parameters: piTools[name]?.parameters ?? { type: 'object' },
    prepareArguments: piTools[name]?.prepareArguments,
    executionMode: input.tools?.[name]?.executionMode,
    execute(id, args, signal) {
      const spec = specs.get(id);
      async function work() {
        const entry = { id, from: time.now };
        executed.push(entry);
        const whole = await time.sleep(spec.ms, spec.ignoresAbort ? undefined : signal);
        entry.to = time.now;
        if (!whole || spec.throws) throw new Error(whole ? spec.throws : 'aborted');
        const content = [{ type: 'text', text: spec.result ?? 'ok' }];
        return { content, isError: spec.isError, terminate: spec.terminate };
      }
      return input.fileQueue && ['edit', 'write'].includes(name)
        ? withFileMutationQueue(args.path, work)
        : work();
    },
  }));
}

export function nameOf(event, count) {
  const role = event.message?.role;
  if (event.type === 'agent_start') return { e: `agent_start:${++count.run}` };
  if (event.type === 'agent_end') return { e: `agent_end:${count.run}` };
  if (event.type === 'turn_start') return { e: `turn_start:${++count.turn}` };
  if (event.type === 'turn_end') return { e: `turn_end:${count.turn}` };
  if (event.type === 'tool_execution_start') return { e: `tool_start:${event.toolCallId}` };
  if (event.type === 'tool_execution_end')
    return { e: `tool_end:${event.toolCallId}`, isError: event.isError };
  if (event.type === 'message_start' && role === 'assistant') return { e: `assistant_start:${count.turn}` };
  if (event.type !== 'message_end') return;
  if (role === 'assistant') return { e: `assistant_end:${count.turn}`, stop: event.message.stopReason };
  if (role === 'user') return { e: 'user_message', text: textOf(event.message) };
  if (role === 'toolResult') return { e: `tool_result:${event.message.toolCallId}` };
}

export async function record(input) {
  const time = virtualTime();
  const [events, modelCalls, executed, editor] = [[], [], [], []];
  const count = { run: 0, turn: 0 };
  const specs = new Map(input.responses.flatMap(({ calls = [] }) => calls.map((call) => [call.id, call])));
  const agent = new Agent({
    initialState: { systemPrompt: 'scripted', tools: fakeTools(input, time, specs, executed) },
    streamFn: scriptedModel(input, time, modelCalls),
    toolExecution: input.mode,
    steeringMode: input.steeringMode,
    followUpMode: input.followUpMode,
    finishTurn: () => (count.turn >= input.endAfterTurn ? { action: 'end' } : undefined),
    async beforeToolCall({ toolCall }) {
      const { gate } = specs.get(toolCall.id);
      if (gate?.ms) await time.sleep(gate.ms);
      return gate;
    },
  });

  const queued = (queue) => agent[`${queue}Queue`].messages.map(textOf);
  // A prompt sent to a busy agent is rejected, and nothing else comes of it.
  const prompt = (text) => void agent.prompt(text).catch(() => {});
  const pending = new Set(input.interjections);

  function act({ do: action, text }) {
    events.push({ t: time.now, e: `user:${action}`, text });
    if (action === 'prompt') prompt(text);
    if (action === 'steer' || action === 'followUp') agent[action](userMessage(text));
    if (action === 'dequeue' || action === 'escape') {
      editor.push(...queued('steering'), ...queued('followUp'));
      agent.clearAllQueues();
    }
    if (action === 'abort' || action === 'escape') agent.abort();
  }

  function interject(name) {
    for (const one of [...pending].filter(({ on }) => on === name)) {
      pending.delete(one);
      if (one.after === undefined) act(one);
      else time.sleep(one.after).then(() => act(one));
    }
  }

  // Pi emits agent_start from inside prompt(), so the listener yields first to keep one action after another.
  agent.subscribe(async (event) => {
    if (event.type === 'agent_start') await null;
    const named = nameOf(event, count);
    if (!named) return;
    events.push({ t: time.now, ...named });
    interject(named.e);
  });
  interject('before_prompt');
  prompt(input.prompt);
  await time.run();

  const messages = agent.state.messages
    .filter(({ role }) => role !== 'system')
    .map((message) => ({
      role: message.role,
      id: message.toolCallId,
      isError: message.isError,
      text: textOf(message),
    }));
  const used = modelCalls.filter((call) => !call.alreadyAborted).length;
  return {
    events,
    messages,
    modelCalls,
    executed,
    queued: { steering: queued('steering'), followUp: queued('followUp') },
    editor,
    unusedResponses: Math.max(0, input.responses.length - used),
  };
}
