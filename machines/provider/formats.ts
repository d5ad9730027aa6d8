import { chatCompletionsFormat } from './chat-completions/format.ts';
import { messagesFormat } from './messages/format.ts';
import { responsesFormat } from './responses/format.ts';
import type { WireFormat } from './types.ts';

export const WIRE_FORMATS = {
  chatCompletions: chatCompletionsFormat,
  responses: responsesFormat,
  messages: messagesFormat,
};

export const findWireFormat = (path: string): WireFormat | undefined =>
  Object.values(WIRE_FORMATS).find((format) => format.path === path);
