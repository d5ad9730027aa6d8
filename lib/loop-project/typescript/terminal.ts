import { createInterface } from 'node:readline';
import { setImmediate } from 'node:timers/promises';

/** Control characters other than tab and newline, and the characters that reorder text. */
const UNSAFE_PATTERN = /(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;
const PREVIEW_LENGTH = 200;
const FOLLOW_UP_PREFIX = '/later ';

/** Makes escape sequences visible, so that a model or a file cannot redraw the screen or hide part of a command. */
export const escapeControlCharacters = (text: string) =>
  text
    .replaceAll('\r\n', '\n')
    .replace(UNSAFE_PATTERN, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

const abbreviateText = (text: string) =>
  text.length > PREVIEW_LENGTH ? `${text.slice(0, PREVIEW_LENGTH)}…` : text;

/** Owns standard input, standard output and Ctrl+C. */
export class Terminal {
  readonly steering: string[] = [];
  readonly followUps: string[] = [];
  readonly #answers: boolean[] = [];
  readonly #input = createInterface({ input: process.stdin });
  #abortController = new AbortController();
  #previousQuestion = Promise.resolve(false);
  #onInput = () => {};
  #isClosed = false;
  #isAsking = false;
  #isRunning = false;
  #isAtLineStart = true;

  constructor() {
    this.#input.on('line', (line) => this.#handleLine(line.trim()));
    this.#input.on('close', () => {
      this.#isClosed = true;
      this.#onInput();
    });
    process.on('SIGINT', () => {
      if (!this.#isRunning || this.signal.aborted) process.exit(130);
      this.#abortController.abort();
      this.#onInput();
    });
  }

  /** Aborted when the user presses Ctrl+C during the current run. */
  get signal() {
    return this.#abortController.signal;
  }

  #handleLine(line: string) {
    // At a terminal, a "y" that was typed before the question must not approve it.
    const acceptsAnswer = this.#isAsking || !process.stdin.isTTY;
    if (acceptsAnswer && /^(y|yes|n|no)$/i.test(line)) this.#answers.push(/^y/i.test(line));
    else if (line.startsWith(FOLLOW_UP_PREFIX)) this.followUps.push(line.slice(FOLLOW_UP_PREFIX.length));
    else if (line) this.steering.push(line);
    this.#onInput();
  }

  async #waitUntil(isReady: () => boolean) {
    while (!isReady() && !this.#isClosed) await new Promise<void>((resolve) => (this.#onInput = resolve));
  }

  startRun() {
    this.#isRunning = true;
  }

  endRun() {
    if (this.signal.aborted)
      for (const line of [...this.steering.splice(0), ...this.followUps.splice(0)])
        this.printLine(`[Not sent: ${line}]`);
    this.#isRunning = false;
    this.#abortController = new AbortController();
  }

  /** Returns the next line that the loop has not taken, or undefined at the end of input. */
  async readPrompt(label: string) {
    const hasLine = () => this.steering.length + this.followUps.length > 0;
    if (process.stdin.isTTY && !hasLine()) process.stdout.write(escapeControlCharacters(label));
    await this.#waitUntil(hasLine);
    return this.steering.shift() ?? this.followUps.shift();
  }

  /** Asks one question at a time, even if the loop runs a batch concurrently. */
  askApproval(name: string, args: object) {
    const askQuestion = async () => {
      await setImmediate();
      if (this.signal.aborted) return false;
      if (process.stdin.isTTY) this.#answers.length = 0;
      this.printLine(`Allow ${name} ${JSON.stringify(args, null, 2)}? [y/n]`);
      this.#isAsking = true;
      await this.#waitUntil(() => this.#answers.length > 0 || this.signal.aborted);
      this.#isAsking = false;
      return !this.signal.aborted && this.#answers.shift() === true;
    };
    return (this.#previousQuestion = this.#previousQuestion.then(askQuestion));
  }

  writeText(text: string) {
    if (!text) return;
    process.stdout.write(escapeControlCharacters(text));
    this.#isAtLineStart = text.endsWith('\n');
  }

  endLine() {
    if (!this.#isAtLineStart) this.writeText('\n');
  }

  printLine(text: string) {
    this.endLine();
    this.writeText(`${text}\n`);
  }

  printToolCall(name: string, json: string) {
    this.printLine(`> ${name} ${abbreviateText(json)}`);
  }

  printToolResult(text: string) {
    this.printLine(abbreviateText(text.trimEnd()).replace(/^/gm, '  | '));
  }

  close() {
    this.#input.close();
  }
}
