import { isObject, tryParseJson } from '../json.ts';
import type { RecordKey } from '../progress/records.ts';
import {
  createConnection,
  parseBaseUrl,
  PRESETS,
  type Connection,
  type Preset,
  type PresetName,
} from './model/connection.ts';
import { redactKey } from './model/redaction.ts';
import { DEFAULT_POLICY, type RunPolicy } from './run/types.ts';

export const SETTINGS_KEY: RecordKey<'setting'> = 'setting:playground';

export interface Settings {
  connection: Connection;
  policy: RunPolicy;
}

/** Omits the key, and any part of the URL that can hold a credential. */
export function serializeSettings({ connection: { apiKey, ...connection }, policy }: Settings): string {
  const url = parseBaseUrl(connection.baseUrl);
  const fields = { ...connection, ...policy, baseUrl: url && url.origin + url.pathname };
  return JSON.stringify(fields, (_, value) =>
    typeof value === 'string' ? redactKey(value, apiKey.trim()) : value,
  );
}

/** A field that is missing or invalid gets its default. */
export function parseSettings(text = ''): Settings {
  const json = tryParseJson(text);
  const fields = isObject(json) ? json : {};
  const getText = (name: string) => (typeof fields[name] === 'string' ? fields[name] : undefined);
  const getLimit = (name: 'maxTurns' | 'maxTokens') =>
    typeof fields[name] === 'number' && fields[name] >= 1 ? fields[name] : DEFAULT_POLICY[name];
  const presetName =
    (Object.keys(PRESETS) as PresetName[]).find((name) => name === fields.preset) ?? 'compatible';
  const { apis, baseUrl, isHosted }: Preset = PRESETS[presetName];
  return {
    connection: {
      ...createConnection(presetName),
      api: apis.find((api) => api === fields.api) ?? apis[0],
      baseUrl: isHosted ? baseUrl : (getText('baseUrl') ?? baseUrl),
      model: getText('model') ?? '',
    },
    policy: {
      maxTurns: getLimit('maxTurns'),
      maxTokens: getLimit('maxTokens'),
      gate: (['ask', 'rule'] as const).find((gate) => gate === fields.gate),
      gatePattern: getText('gatePattern') ?? DEFAULT_POLICY.gatePattern,
    },
  };
}
