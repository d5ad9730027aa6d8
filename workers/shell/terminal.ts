import type { FileContent } from 'just-bash/browser';
import type { OutputStream } from './process.ts';
import { MAX_FILES_BYTES, MAX_OUTPUT_CHARACTERS, type CommandProgress } from './protocol.ts';

/** When the output exceeds its limit, this much of its start is kept. */
const TRUNCATED_OUTPUT_LENGTH = 2000;
/** A process's output is reported as it occurs up to this length, after which each report would be wasted time. */
const MAX_REPORTED_LENGTH = 20_000;

const formatLimitNotice = (limit: number) =>
  `\nOutput exceeded the limit of ${limit} characters, and was cut off.\n`;

function decodeChunk(content: FileContent, encoding: unknown): string {
  if (typeof content !== 'string') return new TextDecoder().decode(content);
  if (/[^\0-\xff]/.test(content)) return content;
  const text = new TextDecoder().decode(Uint8Array.from(content, (character) => character.charCodeAt(0)));
  // After `>&2`, just-bash passes bytes without marking them as binary, so valid UTF-8 is always decoded.
  return encoding === 'binary' || !text.includes('\uFFFD') ? text : content;
}

/** Collects a command line's output, with stdout and stderr in the order in which they were written. */
export class Terminal {
  #output = '';
  /** The last process's output as the shell delivers it, one stream after the other, and in its original order. */
  #lastProcess?: { concatenated: string; interleaved: string };
  readonly #reportProgress: (progress: CommandProgress) => void;

  constructor(reportProgress: (progress: CommandProgress) => void) {
    this.#reportProgress = reportProgress;
  }

  append(content: FileContent, encoding: unknown) {
    if (this.#output.length > MAX_OUTPUT_CHARACTERS) return;
    const text = decodeChunk(content, encoding);
    this.#output += text;
    if (this.#lastProcess && this.#output.endsWith(this.#lastProcess.concatenated)) {
      this.#output =
        this.#output.slice(0, -this.#lastProcess.concatenated.length) + this.#lastProcess.interleaved;
      this.#lastProcess = undefined;
    }
    if (text && this.#output.length - text.length < MAX_REPORTED_LENGTH)
      this.#reportProgress({ output: text });
  }

  /** Returns the streams of a `python` or `node` process. The shell redirects their content when it has ended. */
  openProcess() {
    const texts = { stdout: '', stderr: '', interleaved: '' };
    let isTruncated = false;
    const write = (stream: OutputStream, text: string) => {
      isTruncated ||= texts.interleaved.length + text.length > MAX_FILES_BYTES;
      if (isTruncated) return false;
      if (texts.interleaved.length < MAX_REPORTED_LENGTH) this.#reportProgress({ output: text });
      texts[stream] += text;
      texts.interleaved += text;
      return true;
    };
    const close = () => {
      const { stdout, stderr, interleaved } = texts;
      this.#lastProcess = stdout && stderr ? { concatenated: stdout + stderr, interleaved } : undefined;
      this.#reportProgress({ output: this.#output.slice(0, MAX_REPORTED_LENGTH), isReplacement: true });
      return {
        stdout,
        stderr: stderr + (isTruncated ? formatLimitNotice(MAX_FILES_BYTES) : ''),
        isTruncated,
      };
    };
    return { write, close };
  }

  /** `shellOutput` is what the shell printed outside any command, such as a syntax error. */
  finish(shellOutput: string) {
    const output = this.#output + shellOutput;
    const isTruncated = output.length > MAX_OUTPUT_CHARACTERS;
    return {
      output: isTruncated
        ? output.slice(0, TRUNCATED_OUTPUT_LENGTH) + formatLimitNotice(MAX_OUTPUT_CHARACTERS)
        : output,
      isTruncated,
    };
  }
}
