import { parse as parseToml, TomlError } from 'smol-toml';
import { z } from 'zod';
import {
  findClosestName,
  getFileStart,
  formatSuggestion,
  type DiagnosticCollector,
} from '../diagnostics/diagnostics.ts';
import { createTextSchema, canonicalizeKeys } from '../yaml/schema-helpers.ts';
import { YamlFile } from '../yaml/yaml-file.ts';

const KEYS = {
  title: createTextSchema().optional().describe('The first heading, if left out.'),
  summary: createTextSchema().optional().describe('A line for the outline and for search engines.'),
  description: createTextSchema().optional().describe('Another name for summary.'),
  slug: createTextSchema().optional().describe("The lesson's name in its URL."),
  draft: z.boolean().optional().describe('Shows the lesson in dev only.'),
  published: z.unknown().optional().describe('"false" is the same as "draft: true".'),
  requires: z
    .array(createTextSchema())
    .optional()
    .describe('The slugs of the lessons that must precede this one, in the course and in every route.'),
  date: createTextSchema().optional().describe('Shown as it is written.'),
};

/** Keys for the order and the language, in our spelling and in other tools'. A similar key is not taken for a typo of one. */
const OPTIONAL_KEYS = ['order', 'sidebar_position', 'sidebar', 'weight', 'nav_order', 'lang'];

const frontMatterSchema = z.preprocess(
  (value) => canonicalizeKeys(value, [...Object.keys(KEYS), ...OPTIONAL_KEYS]),
  z.looseObject({ ...KEYS, order: z.number().optional() }),
);

export type FrontMatter = z.output<typeof frontMatterSchema>;

/** A thematic break followed by prose is not front matter, which starts with a key after any comments. */
const YAML_OPENING = /^\s*---[ \t]*\n(?=(?:[ \t]*(?:#.*)?\n)*[ \t]*(?:["']?[\p{L}\w .-]+["']?:|---))/u;
const YAML_CLOSING = /^(?:---|\.\.\.)[ \t]*$/m;
const TOML_OPENING = /^\s*\+\+\+[ \t]*\n/;
const TOML_CLOSING = /^\+\+\+[ \t]*$/m;

/** Converts TOML to YAML with each top-level key on its original line, so that diagnostics keep their locations. */
function convertTomlToYaml(file: string, toml: string, diagnostics: DiagnosticCollector): string {
  try {
    const tomlLines = toml.split('\n');
    const yamlLines = tomlLines.map(() => '');
    for (const [key, value] of Object.entries(parseToml(toml))) {
      const keyPattern = new RegExp(String.raw`^[\s["']*${RegExp.escape(key)}["']?\s*[=.\]]`);
      const lineIndex = tomlLines.findIndex((line) => keyPattern.test(line));
      yamlLines[lineIndex === -1 ? yamlLines.length : lineIndex] =
        `${JSON.stringify(key)}: ${JSON.stringify(value)}`;
    }
    return yamlLines.join('\n');
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const location = { file, line: error.line, column: error.column };
    diagnostics.addError(location, `${error.message.split('\n')[0]}.`, 'Write key = "value" on each line.');
    return '';
  }
}

/** Other tools' keys, such as `tags`, are harmless. A near miss of one of ours is not: `darft` would publish a draft. */
function reportUnknownKeys(data: object, yaml: YamlFile, diagnostics: DiagnosticCollector) {
  for (const key of Object.keys(data).filter(
    (name) => !Object.hasOwn(KEYS, name) && !OPTIONAL_KEYS.includes(name),
  )) {
    // Hugo's `publishDate` and `publisher` resemble `published`, but are not typos of it.
    const candidates = Object.keys(KEYS).filter(
      (name) => name !== 'published' || !/^publish(er|date)/i.test(key),
    );
    const isLikelyTypo = key.length > 4 && findClosestName(key, candidates) !== undefined;
    const hint = formatSuggestion(key, candidates);
    diagnostics[isLikelyTypo ? 'addError' : 'addWarning'](
      yaml.getLocation([key], true),
      `Unknown key "${key}".`,
      hint,
    );
  }
}

/** Splits a lesson's `text` into its YAML or TOML front matter and a body in which line numbers are unchanged. */
export function splitFrontMatter(
  file: string,
  text: string,
  diagnostics: DiagnosticCollector,
): { data: FrontMatter; body: string; frontMatter?: YamlFile } {
  const isToml = TOML_OPENING.test(text);
  const opening = (isToml ? TOML_OPENING : YAML_OPENING).exec(text)?.[0];
  if (opening === undefined) return { data: {}, body: text };

  const closing = (isToml ? TOML_CLOSING : YAML_CLOSING).exec(text.slice(opening.length));
  if (!closing) {
    if (isToml || /^\s*[\w-]+:/.test(text.slice(opening.length)))
      diagnostics.addError(
        getFileStart(file),
        'This front matter never ends.',
        `Close it with a line of "${opening.trim()}".`,
      );
    return { data: {}, body: text };
  }

  const keepLineBreaks = (part: string) => part.replace(/[^\n]/g, '');
  const endOffset = opening.length + closing.index;
  const source = keepLineBreaks(opening) + text.slice(opening.length, endOffset);
  const frontMatter = new YamlFile(
    file,
    isToml ? convertTomlToYaml(file, source, diagnostics) : source,
    diagnostics,
  );
  const data = frontMatter.parse(frontMatterSchema) ?? {};
  reportUnknownKeys(data, frontMatter, diagnostics);
  return { data, body: keepLineBreaks(source) + text.slice(endOffset + closing[0].length), frontMatter };
}
