import { chatCompletionsFormat } from '../../provider/chat-completions/format.ts';
import {
  ScriptedProvider,
  type AcceptedRequest,
  type ProviderTurn,
} from '../../provider/scripted-provider.ts';
import type { ProviderMessage } from '../../provider/types.ts';
import { convertToolSchemas } from '../../request/preamble.ts';
import { PI_TOOLS } from '../../tools/registry.ts';
import { applyChanges } from '../../types/file-map.ts';
import type { RunRecorder } from '../run-recorder.ts';
import { SYSTEM_PROMPT } from '../scenario.ts';
import { HostValue, type Callback } from './part.ts';

/**
 * Returns an asynchronous function that changes one of its arguments in place. `callback` returns `result` and `update`.
 * `path` leads from the arguments to a list, which `update` extends, or to a dictionary, into which it is merged.
 */
export const createMutatingFunction = (path: (number | string)[], callback: Callback) =>
  new HostValue('mutating', { path, callback });

/** The grader's own loop, for a part that is given an agent. It plays `turns` on a copy of `files`. */
export function playScriptedRun(
  prompt: string,
  turns: ProviderTurn[],
  files: Record<string, string>,
  recorder?: RunRecorder,
) {
  const provider = new ScriptedProvider({ turns });
  const fileMap = new Map(Object.entries(files));
  const tools = convertToolSchemas(PI_TOOLS);
  const preamble = chatCompletionsFormat.serializePreamble({
    model: 'scripted',
    systemPrompt: SYSTEM_PROMPT,
    tools,
  });
  const messages: ProviderMessage[] = [{ role: 'user', text: prompt }];
  recorder?.startRun(prompt);
  const usage = turns.map((turn) => {
    const items = [...preamble.items, ...chatCompletionsFormat.serializeMessages(messages)];
    const request = { path: chatCompletionsFormat.path, body: { ...preamble.fields, messages: items } };
    const sent = provider.sendNextTurn(provider.parseRequest(request) as AcceptedRequest);
    const calls = turn.calls.map((call, index) => ({ ...call, id: sent.response.calls[index]!.id }));
    recorder?.startTurn();
    recorder?.recordCompletion(request, sent, calls);
    messages.push({ role: 'assistant', text: sent.response.text, calls: sent.response.calls });
    for (const call of calls) {
      const result = PI_TOOLS.get(call.tool)!.execute(call.args, fileMap);
      applyChanges(fileMap, result.changes);
      recorder?.recordCall(call.id, result, { wasExecuted: true, isSent: true });
      messages.push({ role: 'tool', callId: call.id, text: result.text });
    }
    return { input: sent.response.usage.inputTokens, output: sent.response.usage.outputTokens };
  });
  return {
    text: turns.at(-1)?.text ?? null,
    usage,
    files: Object.fromEntries(fileMap),
    messages: chatCompletionsFormat.serializeMessages(messages),
  };
}
