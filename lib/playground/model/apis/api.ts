import type { AssistantMessage, ProviderMessage } from '#machines/provider/types.ts';
import type { ModelRequest, ModelResponse, StreamOptions } from '../types.ts';

export interface ApiOptions {
  model: string;
  sdkOptions: {
    apiKey: string;
    baseURL: string;
    fetch: typeof fetch;
    maxRetries: 0;
    dangerouslyAllowBrowser: true;
    logLevel: 'off';
  };
}

/** Resolves to undefined if the stream ends before the response is complete. */
export type StreamFunction = (
  request: ModelRequest,
  options: Required<StreamOptions>,
) => Promise<(ModelResponse & { nativeItems?: object[] }) | undefined>;

/** Returns the items that the server sent for `message`, if they contain thinking. */
export type FindNativeItems = (message: ProviderMessage) => object[] | undefined;
export type CreateApi = (options: ApiOptions, findNativeItems: FindNativeItems) => StreamFunction;

export const getResponseKey = ({ text, calls }: Pick<AssistantMessage, 'text' | 'calls'>) =>
  calls[0]?.id ?? text;
