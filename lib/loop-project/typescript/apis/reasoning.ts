import type { Message, ToolCall } from '../types.ts';
import { getText, getToolCalls, normalizeMessage, type Reply } from './api.ts';

const getKey = (text: string, toolCalls: ToolCall[]) => toolCalls[0]?.id ?? text;
const serializeContent = (text: string, toolCalls: ToolCall[]) =>
  JSON.stringify([text, toolCalls.map(({ id, function: { name, arguments: json } }) => [id, name, json])]);

/**
 * Providers require reasoning to be sent back unchanged, but a loop may copy only role, content and tool_calls.
 * This stores each response's native items, and finds them by its first tool call id, or else by its text.
 */
export class ReasoningStore<Item extends object> {
  readonly #responses = new Map<string, { content: string; items: Item[] }[]>();
  readonly #isReasoning: (item: Item) => boolean;

  constructor(isReasoning: (item: Item) => boolean) {
    this.#isReasoning = isReasoning;
  }

  saveItems({ text, toolCalls }: Reply, items: Item[]) {
    if (!items.some(this.#isReasoning) || items.every(this.#isReasoning)) return;
    const key = getKey(text, toolCalls);
    this.#responses.set(key, [
      ...(this.#responses.get(key) ?? []),
      { content: serializeContent(text, toolCalls), items },
    ]);
  }

  /** Returns a function from each message of a request, in order, to its items: only the reasoning if it was edited. */
  createFinder() {
    // Two responses can have the same key, such as the text "Done.", and each has its own reasoning.
    const occurrenceCounts = new Map<string, number>();
    return (message: Message) => {
      if (message.role !== 'assistant') return [];
      const [text, toolCalls] = [getText(message), getToolCalls(message)];
      const key = getKey(text, toolCalls);
      const index = occurrenceCounts.get(key) ?? 0;
      occurrenceCounts.set(key, index + 1);
      const saved = this.#responses.get(key)?.[index];
      if (saved?.content === serializeContent(text, toolCalls)) return saved.items;
      return saved?.items.filter(this.#isReasoning) ?? [];
    };
  }

  /** Returns the transcript that thinking.ts converts. An edited message follows one that has only its reasoning. */
  attachOutput(messages: Message[]) {
    const findItems = this.createFinder();
    return messages.flatMap((message) => {
      const [output, normalized] = [structuredClone(findItems(message)), normalizeMessage(message)];
      if (!output.every(this.#isReasoning)) return [{ ...normalized, output }];
      return output.length > 0 ? [{ role: 'assistant', content: null, output }, normalized] : [normalized];
    });
  }
}
