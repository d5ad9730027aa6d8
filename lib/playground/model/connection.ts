export const API_NAMES = ['chatCompletions', 'responses', 'messages'] as const;
export type ApiName = (typeof API_NAMES)[number];

export interface Preset {
  /** The first is the default. */
  apis: readonly [ApiName, ...ApiName[]];
  baseUrl: string;
  /** A hosted service has a fixed `baseUrl`, and requires a key. */
  isHosted: boolean;
}

/** No preset names a model, because the services retire theirs. */
export const PRESETS = {
  compatible: { apis: API_NAMES, baseUrl: 'http://127.0.0.1:11434/v1', isHosted: false },
  openAi: { apis: ['responses', 'chatCompletions'], baseUrl: 'https://api.openai.com/v1', isHosted: true },
  anthropic: { apis: ['messages'], baseUrl: 'https://api.anthropic.com/v1', isHosted: true },
  openRouter: { apis: ['chatCompletions'], baseUrl: 'https://openrouter.ai/api/v1', isHosted: true },
} satisfies Record<string, Preset>;
export type PresetName = keyof typeof PRESETS;

/** Contains the key, so it must not be stored, logged or posted to a worker. */
export interface Connection {
  preset: PresetName;
  api: ApiName;
  baseUrl: string;
  model: string;
  apiKey: string;
}

export const createConnection = (preset: PresetName): Connection => ({
  preset,
  api: PRESETS[preset].apis[0],
  baseUrl: PRESETS[preset].baseUrl,
  model: '',
  apiKey: '',
});

/** Returns undefined unless `baseUrl` is an HTTP or HTTPS URL without credentials. */
export function parseBaseUrl(baseUrl: string): URL | undefined {
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
}

/** Applies an edit of the form. A change of origin clears `apiKey`, so that it cannot reach another server. */
export function updateConnection(connection: Connection, change: Partial<Connection>): Connection {
  if (change.preset && change.preset !== connection.preset) return createConnection(change.preset);
  const next = { ...connection, ...change };
  const isSameOrigin = parseBaseUrl(next.baseUrl)?.origin === parseBaseUrl(connection.baseUrl)?.origin;
  return isSameOrigin ? next : { ...next, apiKey: '' };
}
