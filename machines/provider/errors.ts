import { PROVIDER_ERRORS, type ProviderErrorName } from '../simulation/session/provider-errors.ts';
import type { HttpResponse, ProviderError } from './types.ts';

const ERROR_NAMES_BY_STATUS: Record<number, ProviderErrorName> = {
  401: 'authentication',
  429: 'rateLimit',
  503: 'overload',
  529: 'overload',
};
const INVALID_REQUEST = {
  status: 400,
  type: 'invalid_request_error',
  code: null,
  message: 'The request is invalid.',
};
const ANTHROPIC_TYPES_BY_STATUS: Record<number, string> = {
  403: 'permission_error',
  404: 'not_found_error',
  413: 'request_too_large',
};

function resolveError(error: ProviderError, vendor: 'openAi' | 'anthropic') {
  const name =
    error.name ?? ERROR_NAMES_BY_STATUS[error.status] ?? (error.status >= 500 ? 'server' : undefined);
  const definition = name ? PROVIDER_ERRORS[name][vendor] : INVALID_REQUEST;
  const headers: HttpResponse['headers'] =
    error.retryAfterSeconds === undefined ? {} : { 'retry-after': `${error.retryAfterSeconds}` };
  const message = [error.message ?? definition.message, error.detail].filter(Boolean).join(': ');
  return { code: null, ...definition, status: error.status ?? definition.status, headers, message };
}

export function serializeOpenAiError(error: ProviderError): HttpResponse {
  const { status, headers, message, type, code } = resolveError(error, 'openAi');
  return { status, headers, body: { error: { message, type, param: null, code } } };
}

export function serializeAnthropicError(error: ProviderError): HttpResponse {
  const { status, headers, message, type } = resolveError(error, 'anthropic');
  return {
    status,
    headers,
    body: { type: 'error', error: { type: ANTHROPIC_TYPES_BY_STATUS[status] ?? type, message } },
  };
}
