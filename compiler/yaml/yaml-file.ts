import {
  isAlias,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  type Document,
  type Node,
  type YAMLError,
} from 'yaml';
import type { z } from 'zod';
import type { SourceLocation, DiagnosticCollector } from '../diagnostics/diagnostics.ts';
import { formatZodIssue } from './schema-issues.ts';
import { normalizeKey } from './schema-helpers.ts';

export type YamlPath = readonly PropertyKey[];

const MAX_DEPTH = 100;
const MAX_ALIAS_USES = 1000;

const QUOTING_HINT = 'Quote text that contains ": " or starts with a symbol, or use a "|" block.';
const HINTS_BY_ERROR_CODE: Partial<Record<YAMLError['code'], string>> = {
  TAB_AS_INDENT: 'Indent with spaces.',
  DUPLICATE_KEY: 'Remove one of them.',
  BAD_INDENT: 'Indent sibling list items and sibling keys equally.',
  MISSING_CHAR: `Close each quote and bracket, and check the indentation. ${QUOTING_HINT}`,
  MULTIPLE_DOCS: 'Remove the "---" line.',
  RESOURCE_EXHAUSTION: `Nest at most ${MAX_DEPTH} levels deep.`,
};

/** Artifacts of pasting from a web page, which the YAML parser's errors do not identify. */
const PASTE_ARTIFACTS: [RegExp, message: string, hint: string][] = [
  [
    /(?<=^ {0,200}(?:- )?(?:-|[\w-]{1,40}:)?)\u00a0/m,
    'Invalid no-break space (U+00A0).',
    'Replace it with a regular space.',
  ],
  [/^```/m, 'Unexpected Markdown code fence.', 'Remove it, and the one that closes it.'],
];

/** A YAML document that maps value paths to source locations. */
export class YamlFile {
  readonly document: Document;
  #lines = new LineCounter();
  readonly file: string;
  readonly text: string;
  readonly #diagnostics: DiagnosticCollector;

  constructor(file: string, text: string, diagnostics: DiagnosticCollector) {
    this.file = file;
    this.text = text;
    this.#diagnostics = diagnostics;
    this.document = parseDocument(text, {
      lineCounter: this.#lines,
      prettyErrors: false,
      merge: true,
      logLevel: 'error',
    });
  }

  /**
   * Returns the node at `path` and its key, following aliases. If `path` does not exist, returns its deepest existing
   * node.
   */
  findNode(path: YamlPath): { node?: Node; key?: Node; isExactMatch: boolean } {
    let node = this.#resolveAlias(this.document.contents);
    let key: Node | undefined;
    for (const part of path) {
      const findPair = (test: (name: string) => boolean) =>
        isMap(node) ? node.items.find((item) => test(String(item.key))) : undefined;
      const pair =
        findPair((name) => name === part) ??
        findPair((name) => normalizeKey(name) === normalizeKey(String(part)));
      const next = this.#resolveAlias(
        isSeq(node) && typeof part === 'number' ? node.items[part] : pair?.value,
      );
      if (!next) return { node, isExactMatch: false };
      [node, key] = [next, isNode(pair?.key) ? pair.key : undefined];
    }
    return { node, key, isExactMatch: true };
  }

  getLocation(path: YamlPath, atKey = false): SourceLocation {
    const { node, key } = this.findNode(path);
    return this.#getOffsetLocation(((atKey && key) || node)?.range?.[0]);
  }

  addError(path: YamlPath, message: string, hint: string): undefined {
    return this.#diagnostics.addError(this.getLocation(path), message, hint);
  }

  addWarning(path: YamlPath, message: string, hint: string) {
    this.#diagnostics.addWarning(this.getLocation(path), message, hint);
  }

  /** Returns the validated data, or reports every issue and returns `undefined`. */
  parse<Schema extends z.ZodType>(schema: Schema): z.output<Schema> | undefined {
    if (!this.#validateSyntax()) return undefined;
    const validate = () =>
      schema.safeParse(this.document.toJS({ maxAliasCount: MAX_ALIAS_USES }) ?? {}, { reportInput: true });
    try {
      let result = validate();
      if (result.error?.issues.filter((issue) => this.#coerceToString(issue)).length) result = validate();
      for (const { path, atKey, message, hint } of result.error?.issues.flatMap((issue) =>
        formatZodIssue(issue),
      ) ?? []) {
        this.#diagnostics.addError(this.getLocation(path, atKey), message, hint);
      }
      return result.data;
    } catch (error) {
      if (!(error instanceof ReferenceError)) throw error;
      return this.addError(
        [],
        `YAML alias expansion exceeds the limit of ${MAX_ALIAS_USES}.`,
        `Use each anchor at most ${MAX_ALIAS_USES} times, including nested uses.`,
      );
    }
  }

  /**
   * If a string is expected, reinterprets a scalar such as `1.10` or `True` as its source text. Returns whether it did.
   */
  #coerceToString(issue: z.core.$ZodIssue): boolean {
    const { node, isExactMatch } = this.findNode(issue.path);
    if (
      issue.code !== 'invalid_type' ||
      issue.expected !== 'string' ||
      !isExactMatch ||
      !isScalar(node) ||
      !node.source
    )
      return false;
    node.value = node.source;
    return true;
  }

  #validateSyntax(): boolean {
    const reportError = (offset: number | undefined, message: string, hint: string) =>
      this.#diagnostics.addError(this.#getOffsetLocation(offset), message, hint);
    // Only the first syntax error is reported, because later ones are usually its consequences.
    const [firstError] = [...this.document.errors, ...this.document.warnings];
    for (const [pattern, message, hint] of firstError ? PASTE_ARTIFACTS : []) {
      const match = pattern.exec(this.text);
      if (match) return reportError(match.index, message, hint) ?? false;
    }
    if (firstError)
      return (
        reportError(
          firstError.pos[0],
          `Invalid YAML. ${firstError.message}.`,
          HINTS_BY_ERROR_CODE[firstError.code] ?? QUOTING_HINT,
        ) ?? false
      );
    let isValid = true;
    const anchors = new Map<string, Node>();
    /** The nesting depth of each anchored collection, which an alias adds to its own. */
    const innerDepths = new Map<Node, number>();
    visit(this.document, {
      Node: (_key, node, ancestors) => {
        const start = node.range?.[0];
        const anchor = isAlias(node) ? anchors.get(node.source) : undefined;
        const collections = [...ancestors, node].filter(isCollection);
        const aliasedDepth = anchor ? (innerDepths.get(anchor) ?? 0) : 0;
        for (const [index, collection] of collections.entries()) {
          const innerDepth = collections.length - index + aliasedDepth;
          if (collection.anchor && innerDepth > (innerDepths.get(collection) ?? 0))
            innerDepths.set(collection, innerDepth);
        }
        if (collections.length + aliasedDepth > MAX_DEPTH) {
          isValid =
            reportError(
              start,
              `Nesting exceeds the limit of ${MAX_DEPTH} levels.`,
              `Nest at most ${MAX_DEPTH} levels deep.`,
            ) ?? false;
          return visit.BREAK;
        }
        if (isAlias(node)) {
          if (!anchor)
            isValid =
              reportError(start, `No anchor "&${node.source}" comes before this alias.`, QUOTING_HINT) ??
              false;
          else if (ancestors.includes(anchor))
            isValid =
              reportError(start, `"*${node.source}" is inside its own anchor.`, 'Remove it.') ?? false;
        } else if (node.anchor) anchors.set(node.anchor, node);
        if (isScalar(node) && node.type === 'PLAIN' && /^\S/.test(node.comment ?? '')) {
          const message = `"#${node.comment}" is parsed as a comment, so it is omitted from the text.`;
          this.#diagnostics.addWarning(
            this.#getOffsetLocation(start),
            message,
            'Put the text in quotes, or a space after the "#" of a comment.',
          );
        }
      },
    });
    return isValid;
  }

  #resolveAlias(node: unknown): Node | undefined {
    return isAlias(node) ? node.resolve(this.document) : isNode(node) ? node : undefined;
  }

  #getOffsetLocation(offset = 0): SourceLocation {
    const { line, col } = this.#lines.linePos(offset);
    return { file: this.file, line: Math.max(1, line), column: Math.max(1, col) };
  }
}
