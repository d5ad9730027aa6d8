import Anthropic from '@anthropic-ai/sdk';
import OpenAI from 'openai';
import type { Settings } from './settings.ts';

const OVERFLOW_PATTERN = /context_length_exceeded|exceed_context_size|prompt is too long/;

/** An error of either SDK. A connection error has no status. */
export interface ProviderError {
  status?: number;
  headers?: Headers;
  body: { message: string; type?: string; code?: string };
}

/** Returns undefined if neither SDK threw `error`. */
export function parseProviderError(error: unknown): ProviderError | undefined {
  if (error instanceof OpenAI.APIConnectionError || error instanceof Anthropic.APIConnectionError)
    return { body: { message: error.message } };
  if (!(error instanceof OpenAI.APIError || error instanceof Anthropic.APIError)) return undefined;
  const details = (error.error as { error?: unknown } | undefined)?.error ?? error.error;
  const body = {
    message: error.message,
    ...(typeof details === 'string' ? { message: details } : (details as object)),
  };
  if (OVERFLOW_PATTERN.test(JSON.stringify(body)))
    return { status: 400, body: { ...body, code: 'context_length_exceeded' } };
  // An error event in a stream has no status.
  return { status: error.status ?? 500, headers: error.headers, body };
}

export function describeProviderError({ status, body }: ProviderError, settings: Settings, baseUrl: string) {
  const { prefix, model, apiKey } = settings;
  const server = `server at ${new URL(baseUrl).origin}`;
  if (!status)
    return `The connection to the ${server} failed, so check that it is running and that ${prefix}_BASE_URL is right.`;
  if (status === 401)
    return apiKey
      ? `The ${server} rejected the key in ${prefix}_API_KEY.`
      : `The ${server} requires a key, so set ${prefix}_API_KEY.`;
  if (status === 404)
    return `The ${server} answered 404 for the model "${model}", so check ${prefix}_MODEL${settings.baseUrl ? ` and ${prefix}_BASE_URL` : ''}.`;
  return `The ${server} answered ${status}: ${body.message}`;
}
