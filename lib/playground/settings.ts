import { isObject, tryParseJson } from '../json.ts';
import type { RecordKey } from '../progress/records.ts';
import { createConnection, parseBaseUrl, PRESETS, type Connection, type Preset, type PresetName } from './model/connection.ts';
import { DEFAULT_POLICY, type RunPolicy } from './run/types.ts';

export const SETTINGS_KEY: RecordKey<'setting'> = 'setting:playground';

export interface Settings {
  connection: Connection;
  policy: RunPolicy;
}

/** A shorter key is a local server's placeholder, such as `ollama`, which may also be an ordinary word. */
const MIN_SECRET_LENGTH = 8;

export function redactKey(text: string, apiKey: string) {
  const secret = apiKey.trim();
  return secret.length < MIN_SECRET_LENGTH ? text : text.replaceAll(secret, '[API key]');
}

/** Omits the key, and any part of the URL that can hold a credential. */
export function serializeSettings({ connection: { apiKey, ...connection }, policy }: Settings): string {
  const url = parseBaseUrl(connection.baseUrl);
  const fields = { ...connection, ...policy, baseUrl: url && url.origin + url.pathname };
  return JSON.stringify(fields, (_, value) => (typeof value === 'string' ? redactKey(value, apiKey) : value));
}

/** A field that is missing or invalid gets its default. */
export function parseSettings(text = ''): Settings {
  const json = tryParseJson(text);
  const fields = isObject(json) ? json : {};
  const getText = (name: string) => (typeof fields[name] === 'string' ? fields[name] : undefined);
  const getLimit = (name: 'maxTurns' | 'maxTokens') =>
    typeof fields[name] === 'number' && fields[name] >= 1 ? fields[name] : DEFAULT_POLICY[name];
  const presetName = (Object.keys(PRESETS) as PresetName[]).find((name) => name === fields.preset) ?? 'compatible';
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
