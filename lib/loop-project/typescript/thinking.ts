/** A Chat Completions message. `output` is an assistant message's response as the API returned it. */
export interface Message {
  role: string;
  content: string | null;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
  output?: object[];
}

export interface Tool {
  function: { name: string; description: string; parameters: object };
}

/** The tools start the cached prefix, so their order must be the same in every request. */
const sortFunctions = (tools: Tool[]) =>
  tools.map((tool) => tool.function).sort((left, right) => (left.name < right.name ? -1 : 1));

/** Returns an empty object if `json` is not a JSON object. */
function parseArguments(json: string): object {
  try {
    const value: unknown = JSON.parse(json);
    return value instanceof Object && !Array.isArray(value) ? value : {};
  } catch {
    return {};
  }
}

function convertToBlocks(message: Message): object[] {
  const text = message.content ?? '';
  if (message.role === 'tool')
    return [{ type: 'tool_result', tool_use_id: message.tool_call_id, content: text }];
  const toolUses = (message.tool_calls ?? []).map(({ id, function: call }) => ({
    type: 'tool_use',
    id,
    name: call.name,
    input: parseArguments(call.arguments),
  }));
  return text.trim() ? [{ type: 'text', text }, ...toolUses] : toolUses;
}

export function createMessagesRequest(messages: Message[], tools: Tool[]) {
  const systemTexts = messages.filter(({ role }) => role === 'system').map(({ content }) => content);
  const converted: { role: string; content: object[] }[] = [];
  for (const message of messages.filter(({ role }) => role !== 'system')) {
    const role = message.role === 'assistant' ? 'assistant' : 'user';
    const blocks = message.output ?? convertToBlocks(message);
    const previous = converted.at(-1);
    // A batch's results must be in one user message.
    if (previous?.role === role) previous.content.push(...blocks);
    else if (blocks.length > 0) converted.push({ role, content: [...blocks] });
  }
  return {
    system: systemTexts.join('\n\n'),
    messages: converted,
    tools: sortFunctions(tools).map(({ name, description, parameters }) => ({
      name,
      description,
      input_schema: parameters,
    })),
    // Sets a cache breakpoint on the last block. Without one, nothing is cached.
    cache_control: { type: 'ephemeral' },
  };
}

function convertToItems(message: Message): object[] {
  const text = message.content ?? '';
  if (message.role === 'tool')
    return [{ type: 'function_call_output', call_id: message.tool_call_id, output: text }];
  const calls = (message.tool_calls ?? []).map(({ id, function: call }) => ({
    type: 'function_call',
    call_id: id,
    ...call,
  }));
  return text ? [{ type: 'message', role: message.role, content: text }, ...calls] : calls;
}

export function createResponsesRequest(messages: Message[], tools: Tool[]) {
  return {
    input: messages.flatMap((message) => message.output ?? convertToItems(message)),
    // Strict mode, the default here, would make every optional parameter required.
    tools: sortFunctions(tools).map((tool) => ({ type: 'function', strict: false, ...tool })),
  };
}
