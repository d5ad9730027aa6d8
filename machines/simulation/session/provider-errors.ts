import type { RetrySettings } from '../../types/run-script.ts';

export type ErrorCategory = 'transient' | 'overflow' | 'permanent';

/** The errors that a run file can name. Pi derives `category` from `message`, and the conformance tests check each. */
export const PROVIDER_ERRORS = {
  overload: { category: 'transient', message: '529 Overloaded' },
  rateLimit: { category: 'transient', message: '429 Rate limit exceeded' },
  server: { category: 'transient', message: '500 Internal server error' },
  overflow: { category: 'overflow', message: '400 Prompt is too long' },
  authentication: { category: 'permanent', message: '401 Invalid API key' },
  quota: { category: 'permanent', message: '429 Quota exceeded' },
} as const satisfies Record<string, { category: ErrorCategory; message: string }>;

export type ProviderErrorName = keyof typeof PROVIDER_ERRORS;

/** Pi's defaults. */
export const DEFAULT_RETRY_SETTINGS: RetrySettings = { maxRetries: 3, baseDelayMs: 2000 };

/** Returns `undefined` if `message` is not that of one of `PROVIDER_ERRORS`. */
export const getErrorCategory = (message?: string): ErrorCategory | undefined =>
  Object.values(PROVIDER_ERRORS).find((error) => error.message === message)?.category;
