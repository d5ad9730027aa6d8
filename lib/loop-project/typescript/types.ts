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
