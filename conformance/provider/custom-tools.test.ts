import OpenAI from 'openai';
import { expect, test } from 'vitest';
import { ScriptedProvider } from '#machines/provider/scripted-provider.ts';
import { createProviderServer } from '../../cli/servers/provider-server.ts';
import { startListening } from '../../cli/servers/static-server.ts';

const INPUT = 'text("a line that is not JSON");\n';
const TOOL = { type: 'custom', name: 'exec' };
const NAMESPACE = { type: 'namespace', name: 'functions', description: '', tools: [TOOL] };

test.each([
  ['tools', [TOOL], []],
  ['additional_tools', [], [{ type: 'additional_tools', role: 'developer', tools: [NAMESPACE] }]],
])('the OpenAI SDK streams and answers a call of a custom tool in %s', async (_, tools, items) => {
  const provider = new ScriptedProvider({
    turns: [{ calls: [{ tool: 'exec', args: { input: INPUT } }] }, { text: 'Done.', calls: [] }],
  });
  await using server = createProviderServer((request) => provider.handleRequest(request));
  await startListening(server, 0);
  const { responses } = new OpenAI({
    baseURL: `http://127.0.0.1:${server.address().port}/v1`,
    apiKey: 'made-up-key',
  });
  const request = { model: 'scripted', tools, input: [...items, { role: 'user', content: 'Run it.' }] };

  const stream = responses.stream(request);
  let streamedInput = '';
  stream.on('response.custom_tool_call_input.delta', ({ delta }) => (streamedInput += delta));
  const [call] = (await stream.finalResponse()).output;
  expect(call).toMatchObject({ type: 'custom_tool_call', name: 'exec', input: INPUT });
  expect(streamedInput).toBe(INPUT);

  request.input.push(call);
  await expect(responses.create(request)).rejects.toThrow('No tool result follows');
  request.input.push({ type: 'custom_tool_call_output', call_id: call.call_id, output: 'ok' });
  expect((await responses.create(request)).output_text).toBe('Done.');
});
