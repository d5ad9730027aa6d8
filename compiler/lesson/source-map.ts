import type { Root } from 'mdast';
import type { Node } from 'unist';
import { visit } from 'unist-util-visit';
import { isJsxElement } from '../widgets/jsx.ts';

/** Greater than the line count of any file within `MAX_LESSON_BYTES`. */
const LINES_PER_FILE = 10_000_000;

/**
 * Maps a node to the lesson or partial that it was parsed from. The file's index is encoded in the node's line number,
 * because the conversion to HTML preserves only a node's line, column and offset.
 */
export class SourceMap {
  readonly #files: { file: string; source: string }[];

  constructor(file: string, source: string) {
    this.#files = [{ file, source }];
  }

  /** Registers a partial, and encodes its index in the positions of `tree`. */
  addFile(file: string, source: string, tree: Root) {
    const lineOffset = (this.#files.push({ file, source }) - 1) * LINES_PER_FILE;
    visit(tree, (node) => {
      for (const target of [node, ...(isJsxElement(node) ? node.attributes : [])]) {
        if (!target.position) continue;
        const { start, end } = target.position;
        target.position = {
          start: { ...start, line: start.line + lineOffset },
          end: { ...end, line: end.line + lineOffset },
        };
      }
    });
  }

  getLocation = ({ position }: Pick<Node, 'position'>) => {
    const { line = 1, column = 1 } = position?.start ?? {};
    return { file: this.#getFile(line).file, line: line % LINES_PER_FILE, column };
  };

  getSource({ position }: Pick<Node, 'position'>): string {
    if (!position) return '';
    return this.#getFile(position.start.line).source.slice(position.start.offset, position.end.offset);
  }

  #getFile(line: number) {
    const entry = this.#files[Math.floor(line / LINES_PER_FILE)];
    if (!entry) throw new RangeError(`No file is registered for the encoded line ${line}.`);
    return entry;
  }
}
