import { LOOPBACK_HOSTS } from '../../routes.ts';
import { parseBaseUrl, PRESETS, type Connection } from './connection.ts';
import { redactKey } from './redaction.ts';
import { ModelError, type ModelErrorKind } from './types.ts';

const MAX_MESSAGE_LENGTH = 500;

/** These causes have no status of their own, so the server's wording identifies them. */
const KINDS_BY_PATTERN: [RegExp, ModelErrorKind][] = [
  [/insufficient_quota|credit balance is too low/, 'quota'],
  [/context_length_exceeded|exceed_context_size|prompt is too long|maximum context length/, 'overflow'],
  [
    /not support tools|support tool use|tools.{0,60} not supported|requires --jinja|enable-auto-tool-choice/i,
    'noToolSupport',
  ],
  [/rate_limit_(error|exceeded)/, 'rateLimit'],
];
const KINDS_BY_STATUS: Record<number, ModelErrorKind> = {
  401: 'rejectedKey',
  402: 'quota',
  404: 'notFound',
  429: 'rateLimit',
};

const getValues = ({ baseUrl, model }: Connection, status = 0) => ({
  origin: parseBaseUrl(baseUrl)?.origin ?? '',
  model,
  status,
});

function findInvalidField({ preset, baseUrl, model, apiKey }: Connection): ModelErrorKind | undefined {
  const url = parseBaseUrl(baseUrl);
  if (!url) return 'invalidAddress';
  if (url.protocol === 'http:' && !LOOPBACK_HOSTS.includes(url.hostname)) return 'insecureAddress';
  if (!model.trim()) return 'missingModel';
  if (!apiKey.trim()) return PRESETS[preset].isHosted ? 'missingKey' : undefined;
  return /^[!-~]+$/.test(apiKey.trim()) ? undefined : 'invalidKey';
}

/** Returns the error of a connection that cannot send any request. */
export function validateConnection(connection: Connection): ModelError | undefined {
  const kind = findInvalidField(connection);
  return kind && new ModelError(kind, getValues(connection));
}

/** Converts an error of either SDK. `response` is undefined if `fetch` rejected. */
export function convertError(error: unknown, response: Response | undefined, connection: Connection) {
  const values = getValues(connection, response?.status);
  // A browser reports a CORS refusal and a failed connection identically.
  if (!response) return new ModelError('unreachable', values);
  const { status, type, ok, headers } = response;
  if (type === 'opaqueredirect' || (status >= 300 && status < 400)) return new ModelError('redirect', values);
  const { error: body, message = '' } = Object(error);
  if (ok && !body)
    return new ModelError(
      headers.get('content-type')?.includes('html') ? 'notFound' : 'droppedStream',
      values,
    );
  const details = body?.error ?? body;
  const text = String(typeof details === 'string' ? details : (details?.message ?? message));
  let kind =
    KINDS_BY_PATTERN.find(([pattern]) => pattern.test(JSON.stringify(body) ?? text))?.[1] ??
    KINDS_BY_STATUS[status] ??
    (ok || status >= 500 ? 'server' : 'rejectedRequest');
  if (kind === 'rejectedKey' && !connection.apiKey) kind = 'missingKey';
  return new ModelError(
    kind,
    values,
    redactKey(text, connection.apiKey).slice(0, MAX_MESSAGE_LENGTH),
    Number(headers.get('retry-after')) || undefined,
  );
}
