import { readFileSync } from 'node:fs';
import { isMap, parseDocument, type YAMLMap } from 'yaml';
import type { Recording } from '#machines/types/run-script.ts';
import { writeFileAtomically } from '../fs/atomic-write.ts';
import { decodeText } from '../fs/course-directory.ts';
import { UserError } from '../diagnostics/diagnostics.ts';
import { normalizeKey } from '../yaml/schema-helpers.ts';
import type { YamlFile } from '../yaml/yaml-file.ts';
import { YamlEditor, type TextEdit, type YamlValue } from './yaml-editor.ts';

function editCall(editor: YamlEditor, yaml: YamlFile, call: YAMLMap, recording: Recording) {
  const { exitCode, output, changes = {} } = recording;
  const findPair = (name: string) =>
    call.items.find(({ key }) => normalizeKey(String(key)) === normalizeKey(name));
  // Includes the keys that a merge key (`<<`) supplies, which a default value must override explicitly.
  const currentKeys = Object.keys(call.toJS(yaml.document));
  const hasMergeKey = call.items.some(({ key }) => String(key).includes('<<'));
  const newEntries: [string, YamlValue][] = [];
  const fields: [name: string, value: YamlValue, isDefault: boolean][] = [
    ['exit', exitCode, exitCode === 0],
    ['output', output, false],
    ['changes', changes, Object.keys(changes).length === 0],
  ];
  for (const [name, value, isDefault] of fields) {
    const pair = findPair(name);
    if (pair && isDefault && !hasMergeKey && editor.isRemovable(call, pair)) editor.removePair(call, pair);
    else if (pair) editor.setValue(call, pair, value);
    else if (!isDefault || currentKeys.includes(name)) newEntries.push([name, value]);
  }
  const lastPair = call.items.findLast((pair) => pair !== findPair('ifBlocked'));
  if (lastPair) editor.insertAfter(call, lastPair, newEntries);
}

/** Applies `edits` to `savedText`. Their offsets refer to that text without its BOM and with LF line endings. */
function applyEdits(savedText: string, edits: TextEdit[]): string {
  const bom = savedText.startsWith('\uFEFF') ? '\uFEFF' : '';
  const characters = savedText.slice(bom.length).match(/\r\n|[^]/g) ?? [];
  const lineEnding = /\r\n?|\n/.exec(savedText)?.[0] ?? '\n';
  let result = bom;
  let offset = 0;
  for (const { start, end, text } of edits) {
    result += characters.slice(offset, start).join('') + text.replaceAll('\n', lineEnding);
    offset = end;
  }
  return result + (characters.slice(offset).join('') || lineEnding);
}

/** Writes `recordings`, keyed by call node, into the run file at `path`. Every other byte of the file is kept. */
export function writeRecordings(path: string, yaml: YamlFile, recordings: Map<unknown, Recording>) {
  const editor = new YamlEditor(yaml.text, yaml.document);
  for (const [call, recording] of recordings) if (isMap(call)) editCall(editor, yaml, call, recording);
  const savedBytes = readFileSync(path);
  if (decodeText(savedBytes) !== yaml.text)
    throw new UserError(`${path} changed while verify ran, so it was not updated. Run the command again.`);
  const updatedText = applyEdits(savedBytes.toString('utf8'), editor.finish());
  const [error] = parseDocument(decodeText(Buffer.from(updatedText)) ?? '', { merge: true }).errors;
  if (error) {
    throw new UserError(
      `Cannot write a recording into ${path}, so it is unchanged. Write its calls as plain "key: value" lines. ${error.message}`,
    );
  }
  writeFileAtomically(path, updatedText, { flush: true });
}
