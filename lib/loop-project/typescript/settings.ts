/** A problem that the user can fix. main.ts prints its message without a stack trace. */
export class SetupError extends Error {}

const VARIABLE_PREFIXES = { responses: 'OPENAI', chat: 'OPENAI', messages: 'ANTHROPIC' };
const SECRET_VARIABLES = ['OPENAI_API_KEY', 'OPENAI_ADMIN_KEY', 'ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN'];
/** These keys are placeholders for a local server. Redacting one would corrupt ordinary text. */
const PLACEHOLDER_PATTERN = /^(.{0,5}|ollama|lm-studio|not-needed)$/;

type Environment = Record<string, string | undefined>;
export type Settings = ReturnType<typeof readSettings>;

export function parsePositiveInteger(name: string, text: string | undefined) {
  if (!text) return undefined;
  if (!/^[1-9]\d*$/.test(text.trim()))
    throw new SetupError(`${name} must be a positive integer, not "${text}".`);
  return Number(text);
}

function parseTemperature(text: string | undefined) {
  if (!text) return undefined;
  if (!/^\d+(\.\d+)?$/.test(text.trim()))
    throw new SetupError(`TEMPERATURE must be a number such as 0.2, not "${text}".`);
  return Number(text);
}

function selectApi({ AGENT_API, OPENAI_MODEL, OPENAI_BASE_URL, ANTHROPIC_MODEL }: Environment) {
  if (AGENT_API) {
    if (Object.hasOwn(VARIABLE_PREFIXES, AGENT_API)) return AGENT_API as keyof typeof VARIABLE_PREFIXES;
    throw new SetupError(`AGENT_API must be responses, messages or chat, not "${AGENT_API}".`);
  }
  if (OPENAI_MODEL && ANTHROPIC_MODEL)
    throw new SetupError(
      'OPENAI_MODEL and ANTHROPIC_MODEL are both set, so set AGENT_API to responses, messages or chat.',
    );
  if (ANTHROPIC_MODEL) return 'messages';
  if (!OPENAI_MODEL) throw new SetupError('Set OPENAI_MODEL or ANTHROPIC_MODEL to the name of a model.');
  return OPENAI_BASE_URL ? 'chat' : 'responses';
}

/** Deletes the keys from `environment`, so that no command inherits them. */
export function readSettings(environment: Environment) {
  const api = selectApi(environment);
  const prefix = VARIABLE_PREFIXES[api];
  const [model, apiKey, baseUrl] = ['MODEL', 'API_KEY', 'BASE_URL'].map(
    (suffix) => environment[`${prefix}_${suffix}`]?.trim() || undefined,
  );
  if (!model) throw new SetupError(`Set ${prefix}_MODEL to the name of a model.`);
  if (!apiKey && !baseUrl)
    throw new SetupError(`Set ${prefix}_API_KEY to your key, or ${prefix}_BASE_URL to a local server.`);
  if (baseUrl && !(/^https?:\/\//i.test(baseUrl) && URL.canParse(baseUrl)))
    throw new SetupError(`${prefix}_BASE_URL must be a URL that starts with http:// or https://.`);
  const secrets = SECRET_VARIABLES.map((name) => environment[name]?.trim() ?? '').filter(
    (key) => !PLACEHOLDER_PATTERN.test(key),
  );
  for (const name of SECRET_VARIABLES) delete environment[name];
  return {
    api,
    prefix,
    model,
    apiKey,
    baseUrl,
    contextWindow: parsePositiveInteger('CONTEXT_WINDOW', environment.CONTEXT_WINDOW),
    maxOutputTokens: parsePositiveInteger('MAX_OUTPUT_TOKENS', environment.MAX_OUTPUT_TOKENS),
    temperature: parseTemperature(environment.TEMPERATURE),
    maxTurns: parsePositiveInteger('MAX_TURNS', environment.MAX_TURNS) ?? 30,
    redactSecrets: (text: string) =>
      secrets.reduce((rest, secret) => rest.replaceAll(secret, '[redacted]'), text),
  };
}
