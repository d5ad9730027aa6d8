import type { RetrySettings } from '../../types/run-script.ts';

export type ErrorCategory = 'transient' | 'overflow' | 'permanent';

interface ErrorDefinition {
  category: ErrorCategory;
  /** The error as a run shows it. Pi derives `category` from it, and the conformance tests check each. */
  message: string;
  openAi: { status: number; type: string; code: string | null; message: string };
  anthropic: { status: number; type: string; message: string };
}

/** The errors that a run file can name, with the response that each vendor's APIs give. */
export const PROVIDER_ERRORS = {
  overload: {
    category: 'transient',
    message: '529 Overloaded',
    openAi: { status: 503, type: 'server_error', code: null, message: 'The server is overloaded.' },
    anthropic: { status: 529, type: 'overloaded_error', message: 'Overloaded' },
  },
  rateLimit: {
    category: 'transient',
    message: '429 Rate limit exceeded',
    openAi: { status: 429, type: 'requests', code: 'rate_limit_exceeded', message: 'Rate limit exceeded.' },
    anthropic: { status: 429, type: 'rate_limit_error', message: 'Rate limit exceeded.' },
  },
  server: {
    category: 'transient',
    message: '500 Internal server error',
    openAi: { status: 500, type: 'server_error', code: null, message: 'Internal server error' },
    anthropic: { status: 500, type: 'api_error', message: 'Internal server error' },
  },
  overflow: {
    category: 'overflow',
    message: '400 Prompt is too long',
    openAi: {
      status: 400,
      type: 'invalid_request_error',
      code: 'context_length_exceeded',
      message: 'Your input exceeds the context window of this model',
    },
    anthropic: { status: 400, type: 'invalid_request_error', message: 'prompt is too long' },
  },
  authentication: {
    category: 'permanent',
    message: '401 Invalid API key',
    openAi: {
      status: 401,
      type: 'invalid_request_error',
      code: 'invalid_api_key',
      message: 'The API key is not valid.',
    },
    anthropic: { status: 401, type: 'authentication_error', message: 'invalid x-api-key' },
  },
  quota: {
    category: 'permanent',
    message: '429 Quota exceeded',
    openAi: {
      status: 429,
      type: 'insufficient_quota',
      code: 'insufficient_quota',
      message: 'Quota exceeded. Check your plan and billing details.',
    },
    anthropic: { status: 402, type: 'billing_error', message: 'Your credit balance is too low.' },
  },
} as const satisfies Record<string, ErrorDefinition>;

export type ProviderErrorName = keyof typeof PROVIDER_ERRORS;

/** Pi's defaults. */
export const DEFAULT_RETRY_SETTINGS: RetrySettings = { maxRetries: 3, baseDelayMs: 2000 };

/** Returns `undefined` if `message` is not that of one of `PROVIDER_ERRORS`. */
export const getErrorCategory = (message?: string): ErrorCategory | undefined =>
  Object.values(PROVIDER_ERRORS).find((error) => error.message === message)?.category;
