import type { Json } from '../entry.ts';
import { parseBlocks, toBlocks } from './claude-code-records.ts';
import type { Content } from './entry-list.ts';

/** Tracks the messages that are queued during a run, and calls `onDelivery` once for each that is delivered inside it. */
export class MessageQueue {
  readonly #onDelivery: (content: Content) => void;
  readonly #queuedTexts: string[] = [];
  /** A delivery may be logged as a queue operation, as an attachment, or as both. */
  readonly #deliverySourceByText = new Map<string, unknown>();

  constructor(onDelivery: (content: Content) => void) {
    this.#onDelivery = onDelivery;
  }

  /** After `dequeue`, the message has a line of its own. After `remove`, it was delivered inside the run. */
  parseOperation({ operation, content, type }: Json) {
    const { text } = parseBlocks(toBlocks(content));
    if (operation === 'enqueue') return this.#queuedTexts.push(text);
    if (operation === 'popAll') return this.#queuedTexts.splice(0);
    const [queuedText = ''] = this.#queuedTexts.splice(
      text ? Math.max(0, this.#queuedTexts.indexOf(text)) : 0,
      1,
    );
    if (operation === 'remove' && (text || queuedText))
      this.deliverMessage({ text: text || queuedText }, type);
  }

  /** `source` is the type of the record that logs the delivery. */
  deliverMessage(content: Content, source: unknown) {
    const previousSource = this.#deliverySourceByText.get(content.text) ?? source;
    if (previousSource !== source) return this.#deliverySourceByText.delete(content.text);
    this.#deliverySourceByText.set(content.text, source);
    this.#onDelivery(content);
  }
}
