import type OpenAI from 'openai';

export type Message = OpenAI.ChatCompletionMessageParam;
export type ToolCall = OpenAI.ChatCompletionMessageFunctionToolCall;
export type Tools = Record<string, { schema: OpenAI.ChatCompletionTool; run(args: object): Promise<string> }>;

export interface Session {
  model: string;
  messages: Message[];
  maxTurns: number;
  contextWindow: number;
  takeSteering(): string[];
  takeFollowUps(): string[];
  isAborted(): boolean;
  confirm(name: string, args: object): Promise<boolean>;
}

export type McpTool = { name: string; description?: string; inputSchema: Record<string, unknown> };

/** The union of the results of `tools/list` and `tools/call`. */
export interface McpResult {
  resultType?: string;
  tools: McpTool[];
  nextCursor?: string;
  content: { type: string; text?: string }[];
  structuredContent?: unknown;
  isError?: boolean;
}

export type McpResponse =
  { result: McpResult; error?: undefined } | { error: { code: number; message: string } };

export interface McpServer {
  name: string;
  allowedTools: string[] | null;
  request(method: string, params: object): Promise<McpResponse>;
}
