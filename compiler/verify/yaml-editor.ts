import { isDeepStrictEqual } from 'node:util';
import {
  CST,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  Lexer,
  stringify,
  visit,
  type Document,
  type Node,
  type Pair,
  type YAMLMap,
} from 'yaml';

export type YamlValue = string | number | null | { [key: string]: YamlValue };

export interface TextEdit {
  start: number;
  end: number;
  text: string;
}

const getStart = (node: unknown) => (isNode(node) ? (node.range?.[0] ?? 0) : 0);
const getEnd = (node: unknown) => (isNode(node) ? (node.range?.[1] ?? 0) : 0);
const isBlockScalar = (node: unknown) => isScalar(node) && /^BLOCK/.test(node.type ?? '');
const isRecord = (value: YamlValue) => typeof value === 'object' && value !== null;
const formatKey = (key: string) => (/^[\w./-]+$/.test(key) ? stringify(key).trimEnd() : formatInline(key));

/** JSON is valid YAML, once the characters that YAML does not allow are escaped. */
const formatInline = (value: unknown) =>
  JSON.stringify(value).replace(
    /[\u007f-\u009f\u2028\u2029\ufeff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** Whether a literal block scalar stores `text` exactly, independent of the blank lines after it. */
const fitsLiteral = (text: string) =>
  /\S/.test(text) && !/[^\P{Cc}\n\t]|[\u2028\u2029\ufeff]|^[ \t]+$/mu.test(text) && !text.endsWith('\n\n');

/** Collects edits to the source text of a YAML document, so that everything outside them keeps its exact bytes. */
export class YamlEditor {
  #edits: TextEdit[] = [];
  /** The new value of each node that an edit changes, or `undefined` if an edit removes the node. */
  #newValues = new Map<unknown, YamlValue | undefined>();
  /** The value that each alias must have, where `setValue` gave one. */
  #aliasValues = new Map<unknown, YamlValue>();
  readonly #text: string;
  readonly #document: Document;

  constructor(text: string, document: Document) {
    this.#text = text;
    this.#document = document;
  }

  setValue(map: YAMLMap, pair: Pair, value: YamlValue) {
    const node = pair.value;
    if (isAlias(node)) return void this.#aliasValues.set(node, value);
    if (!isNode(node) || isDeepStrictEqual(node.toJS(this.#document), value)) return;
    if (isMap(node) && isRecord(value) && Object.keys(value).length > 0) this.#setEntries(node, value);
    else this.#replaceValue(map, pair, value);
    this.#newValues.set(node, value);
  }

  /** Adds `entries` to `map` after `previousPair`. */
  insertAfter(map: YAMLMap, previousPair: Pair, entries: [string, YamlValue][]) {
    const start = map.flow ? getEnd(previousPair.value) : this.#findBlockEnd(previousPair.value);
    const indent = this.#getIndent(previousPair);
    const text = entries
      .map(([key, value]) =>
        map.flow ? `, ${key}: ${formatInline(value)}` : this.#formatPair(key, value, indent, start),
      )
      .join('');
    this.#edits.push({ start, end: start, text });
  }

  /** Whether `pair` can be deleted by whole lines without losing a comment or an anchor. */
  isRemovable(map: YAMLMap, pair: Pair): boolean {
    const start = this.#findLineStart(getStart(pair.key));
    const hasAnchor = isNode(pair.value) && pair.value.anchor !== undefined;
    const startsLine = this.#text.slice(start, getStart(pair.key)).trim() === '';
    const comments = this.#listComments(start, this.#findBlockEnd(pair.value));
    return !map.flow && startsLine && !hasAnchor && comments.length === 0;
  }

  /** Deletes `pair` and keeps its comments. In a block mapping, `pair` must start its line. */
  removePair(map: YAMLMap, pair: Pair) {
    this.#markRemoved(pair.value);
    if (map.flow) {
      const end = getEnd(pair.value);
      const separator = /^\s*, */.exec(this.#text.slice(end))?.[0] ?? '';
      this.#edits.push({ start: getStart(pair.key), end: end + separator.length, text: '' });
      return;
    }
    const [start, end] = [this.#findLineStart(getStart(pair.key)), this.#findBlockEnd(pair.value)];
    this.#edits.push({ start: start - 1, end, text: this.#formatComments(start, end, pair) });
  }

  /** All edits, in text order. An alias keeps its value: if its anchor no longer has that value, it is written out. */
  finish(): TextEdit[] {
    visit(this.#document, {
      Alias: (_key, alias, ancestors) => {
        const anchored = alias.resolve(this.#document);
        if (this.#newValues.has(alias) || !anchored) return;
        if (!this.#aliasValues.has(alias) && !this.#newValues.has(anchored)) return;
        const oldValue = anchored.toJS(this.#document);
        const expected = this.#aliasValues.get(alias) ?? oldValue;
        const actual = this.#newValues.has(anchored) ? this.#newValues.get(anchored) : oldValue;
        if (isDeepStrictEqual(actual, expected)) return;
        const [map, pair] = ancestors.slice(-2);
        if (isMap(map) && isPair(pair)) this.#replaceValue(map, pair, expected);
        else this.#edits.push({ start: getStart(alias), end: getEnd(alias), text: formatInline(expected) });
      },
    });
    return this.#edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
  }

  #setEntries(map: YAMLMap, record: Record<string, YamlValue>) {
    const missing = new Map(Object.entries(record));
    for (const pair of map.items) {
      const value = missing.get(String(pair.key));
      if (value === undefined) this.removePair(map, pair);
      else this.setValue(map, pair, value);
      missing.delete(String(pair.key));
    }
    const lastPair = map.items.at(-1);
    if (lastPair && !map.flow) return this.insertAfter(map, lastPair, [...missing]);
    const text = [...missing]
      .map(([key, value]) => ` ${formatInline(key)}: ${formatInline(value)},`)
      .join('');
    this.#edits.push({ start: getStart(map) + 1, end: getStart(map) + 1, text });
  }

  #replaceValue(map: YAMLMap, pair: Pair, value: YamlValue) {
    const node = pair.value;
    const start = getStart(node);
    this.#markRemoved(node);
    if (map.flow) return void this.#edits.push({ start, end: getEnd(node), text: formatInline(value) });
    const end = this.#findBlockEnd(node);
    if (isCollection(node)) {
      this.#edits.push({ start, end, text: formatInline(value) + this.#formatComments(start, end, pair) });
      return;
    }
    const source = this.#text.slice(start, end);
    const comment = isBlockScalar(node) ? /^\S+(.*)/.exec(source)?.[1] : this.#text.slice(getEnd(node), end);
    const indent = this.#getIndent(pair);
    const oldIndent = isBlockScalar(node) ? /^[|>][+-]?(?!\S).*\n+( +)/.exec(source)?.[1]?.length : undefined;
    const step = Math.min(9, Math.max(1, (oldIndent ?? indent + 2) - indent));
    const scalar = this.#formatScalar(value, { indent, step, end, comment });
    // An empty value has no space after its colon.
    this.#edits.push({ start, end, text: this.#text[start - 1] === ':' ? ` ${scalar}` : scalar });
  }

  #formatPair(key: string, value: YamlValue, indent: number, end: number): string {
    const prefix = `\n${' '.repeat(indent)}${formatKey(key)}:`;
    const entries = isRecord(value) ? Object.entries(value) : [];
    if (entries.length === 0) return `${prefix} ${this.#formatScalar(value, { indent, step: 2, end })}`;
    return prefix + entries.map(([name, item]) => this.#formatPair(name, item, indent + 2, end)).join('');
  }

  /** `indent` is the key's column, `step` the further indentation of a literal, and `end` the offset after the value. */
  #formatScalar(value: YamlValue, layout: { indent: number; step: number; end: number; comment?: string }) {
    const { indent, step, end, comment = '' } = layout;
    const padding = ' '.repeat(indent + step);
    const absorbsNextLine = new RegExp(`^(\\n *)*?\\n${padding}`).test(this.#text.slice(end));
    if (typeof value !== 'string' || !fitsLiteral(value) || absorbsNextLine)
      return formatInline(value) + comment;
    const header = `|${/^\n*[ \t]/.test(value) ? step : ''}${value.endsWith('\n') ? '' : '-'}`;
    const lines = value.replace(/\n$/, '').split('\n');
    return [header + comment, ...lines.map((line) => line && padding + line)].join('\n');
  }

  #markRemoved(node: unknown) {
    if (isNode(node))
      visit(node, { Node: (_key, child: Node) => void this.#newValues.set(child, undefined) });
  }

  #listComments(start: number, end: number): string[] {
    const tokens = [...new Lexer().lex(this.#text.slice(this.#findLineStart(start), end))];
    return tokens.filter((token, index) => token.startsWith('#') && tokens[index - 1] !== CST.SCALAR);
  }

  #formatComments(start: number, end: number, pair: Pair): string {
    const padding = ' '.repeat(this.#getIndent(pair));
    return this.#listComments(start, end)
      .map((comment) => `\n${padding}${comment}`)
      .join('');
  }

  #getIndent = ({ key }: Pair) => getStart(key) - this.#findLineStart(getStart(key));

  #findLineStart = (offset: number) => this.#text.lastIndexOf('\n', offset - 1) + 1;

  /** The offset of the line break after the last line of `node`. */
  #findBlockEnd(node: unknown): number {
    if (isPair(node)) return this.#findBlockEnd(node.value);
    if (isCollection(node) && !node.flow) return this.#findBlockEnd(node.items.at(-1));
    const source = this.#text.slice(getStart(node), getEnd(node));
    const keepsBlankLines = isBlockScalar(node) && /^.\d?\+/.test(source);
    const content = keepsBlankLines ? source.replace(/\n$/, '') : source.trimEnd();
    const lineEnd = this.#text.indexOf('\n', getStart(node) + content.length);
    return lineEnd === -1 ? this.#text.length : lineEnd;
  }
}
