import { isObject } from '#lib/json.ts';
import { canonicalizeKeys, normalizeKey } from '../../yaml/schema-helpers.ts';
import type { YamlFile, YamlPath } from '../../yaml/yaml-file.ts';
import type { RunFile } from './schema.ts';

/** A call with any key but `note` and `ifBlocked` replaces the inherited call, whose recording would no longer apply. */
export const isCompleteCall = (call: unknown) =>
  isObject(call) && Object.keys(call).some((key) => !['note', 'ifblocked'].includes(normalizeKey(key)));

/** Merges maps by key and lists of maps by index. Any other `override` replaces `base`, and `null` removes it. */
function mergeValues(base: unknown, override: unknown, key?: string): unknown {
  if (Array.isArray(base) && Array.isArray(override) && base.every(isObject))
    return [
      ...override.map((item, index) =>
        key === 'calls' && isCompleteCall(item) ? item : mergeValues(base[index], item),
      ),
      ...base.slice(override.length),
    ];
  if (!isObject(base) || !isObject(override)) return override;
  const baseKeys = new Map(Object.keys(base).map((name) => [normalizeKey(name), name]));
  const entries = Object.entries(override).map(([rawName, value]) => {
    const name = baseKeys.get(normalizeKey(rawName));
    return name === undefined ? [rawName, value] : [name, mergeValues(base[name], value, name)];
  });
  return { ...base, ...Object.fromEntries(entries) };
}

/** Applies the unvalidated `data` of a file with `extends` to the run file `base`. */
export function extendRunFile(base: RunFile, data: unknown): unknown {
  const keys = canonicalizeKeys(data, ['inheritTurns']);
  const turnCount = isObject(keys) && typeof keys.inheritTurns === 'number' ? keys.inheritTurns : undefined;
  const { extends: _extends, inheritTurns: _inheritTurns, ...inheritedKeys } = base;
  return mergeValues({ ...inheritedKeys, turns: base.turns?.slice(0, turnCount) }, data);
}

/** Whether `yaml`, a file with `extends`, inherits the call at `path` rather than defining it. */
export function isInheritedCall(yaml: YamlFile, path: YamlPath): boolean {
  const { node, isExactMatch } = yaml.findNode(path);
  return !isExactMatch || !isCompleteCall(node?.toJS(yaml.document));
}
