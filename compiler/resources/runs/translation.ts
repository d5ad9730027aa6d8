import { isObject } from '#lib/json.ts';
import { Playback } from '#machines/playback/playback.ts';
import { getAgentDefinition } from '#machines/simulation/agents.ts';
import type { RunScript } from '#machines/types/run-script.ts';
import { formatSuggestion } from '../../diagnostics/diagnostics.ts';
import { normalizeKey } from '../../yaml/schema-helpers.ts';
import type { YamlPath } from '../../yaml/yaml-file.ts';
import { isKnownLanguage, parseLanguageTag } from '../languages.ts';
import { isCompleteCall } from './extension.ts';

const STRUCTURAL_KEYS = new Set(['workspace', 'after', 'agent', 'origin', 'inheritturns']);
const OPTIONAL_TEXT_KEYS = new Set(['note', 'say', 'thinking', 'steer', 'followup', 'garbled', 'ifrepeated']);

/** Returns `fix` for `runs/fix.de.yaml`, or `undefined` if the name of `file` has no language tag. */
export function getOriginalName(file: string): string | undefined {
  const [, name, suffix = ''] = /([^/]+)\.([\w-]+)\.ya?ml$/i.exec(file) ?? [];
  const language = parseLanguageTag(suffix);
  return language && isKnownLanguage(language) ? name : undefined;
}

const definesBehavior = (value: unknown): boolean =>
  typeof value === 'object' &&
  value !== null &&
  Object.entries(value).some(
    ([key, item]) =>
      (normalizeKey(key) === 'calls' && Array.isArray(item) && item.some(isCompleteCall)) ||
      ['happens', 'never'].includes(normalizeKey(key)) ||
      definesBehavior(item),
  );

/** Whether the unvalidated `data` of a run file defines no call, goal condition or initial state. */
export const isTextOnly = (data: unknown) =>
  isObject(data) &&
  !Object.keys(data).some((key) => STRUCTURAL_KEYS.has(normalizeKey(key))) &&
  !definesBehavior(data);

/** Lists the turns after which `run` compacts. They depend on the length of its text. */
export function listCompactionTurns(run: RunScript): number[] {
  if (!run.compaction) return [];
  const { trace } = new Playback({ run, agent: getAgentDefinition(run) }, { mode: 'parallel' });
  let turnCount = 0;
  return trace.events.flatMap(({ type }) => {
    if (type === 'turn_end') turnCount++;
    return type === 'compaction' ? turnCount : [];
  });
}

interface Mismatch {
  path: YamlPath;
  message: string;
  hint: string;
}

/** Lists where the structure of `translation` differs from that of `original`, which is the data of `originalFile`. */
export function listMismatches(
  original: unknown,
  translation: unknown,
  originalFile: string,
  path: YamlPath = [],
): Mismatch[] {
  if (Array.isArray(original) && Array.isArray(translation)) {
    if (original.length === translation.length)
      return translation.flatMap((item, index) =>
        listMismatches(original[index], item, originalFile, [...path, index]),
      );
    const message = `"${String(path.at(-1))}" has length ${translation.length} here, but ${original.length} in ${originalFile}.`;
    return [{ path, message, hint: 'List the same items in the same order. Write {} for one without text.' }];
  }
  if (!isObject(original) || !isObject(translation)) return [];
  const originalKeys = new Map(Object.keys(original).map((key) => [normalizeKey(key), key]));
  return Object.entries(translation).flatMap(([rawKey, value]): Mismatch | Mismatch[] => {
    const key = normalizeKey(rawKey);
    const keyPath = [...path, rawKey];
    if (value === null || key === 'extends') return [];
    const originalValue = original[originalKeys.get(key) ?? ''];
    const hint = 'Move it to the item that it translates, or remove it.';
    if (key === 'id') {
      // A goal without an id is identified by its text.
      if (value === (originalValue ?? original.text)) return [];
      const message = `The item at this index in ${originalFile} does not have the id ${JSON.stringify(value)}.`;
      return { path: keyPath, message, hint: 'List the same items in the same order, with the same ids.' };
    }
    if (originalValue !== undefined) return listMismatches(originalValue, value, originalFile, keyPath);
    return {
      path: keyPath,
      message: `${originalFile} has no "${rawKey}" at this position.`,
      hint: OPTIONAL_TEXT_KEYS.has(key) ? hint : formatSuggestion(rawKey, originalKeys.values(), hint),
    };
  });
}
