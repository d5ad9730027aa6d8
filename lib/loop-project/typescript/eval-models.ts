import OpenAI from 'openai';
import { createToolCall, type Api } from './apis/api.ts';
import suite from './eval-suite.json' with { type: 'json' };
import type { Usage } from './eval-runner.ts';

const estimateTokens = (value: unknown) => Math.ceil(JSON.stringify(value).length / 4);

/** Returns an API that plays the script of `model` for one trial, without a network request. */
export function createScriptedApi(model: string, taskName: string, seed: number): Api {
  const turns = suite.scripts[taskName]![Number(suite.models[model]![taskName]![seed])]!;
  let turnCount = 0;
  return {
    sdk: new OpenAI({ apiKey: 'unused' }),
    connect: async () => undefined,
    async streamReply(request, onText) {
      const { text = '', calls } = turns[Math.min(turnCount++, turns.length - 1)]!;
      onText(text);
      return {
        text,
        thinking: '',
        toolCalls: calls.map(({ tool, args }, index) =>
          createToolCall(`call_${turnCount}_${index}`, tool, JSON.stringify(args)),
        ),
        finishReason: calls.length > 0 ? 'tool_calls' : 'stop',
        usage: {
          input: estimateTokens(request),
          output: estimateTokens([text, calls]),
          cacheRead: 0,
          cacheWrite: 0,
        },
      };
    },
  };
}

/** Returns `api` with a `streamReply` that appends the tokens of each response to `usage`. */
export const meterUsage = (api: Api, usage: Usage[]): Api => ({
  ...api,
  async streamReply(...args) {
    const reply = await api.streamReply(...args);
    const { input = 0, output = 0, cacheRead = 0, cacheWrite = 0 } = reply?.usage ?? {};
    if (reply) usage.push({ input: input + cacheRead + cacheWrite, output });
    return reply;
  },
});
