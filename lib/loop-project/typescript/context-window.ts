import { METADATA_OPTIONS, type Api } from './apis/api.ts';
import { parseProviderError } from './errors.ts';
import { parsePositiveInteger, SetupError, type Settings } from './settings.ts';
import type { Terminal } from './terminal.ts';

interface LlamaCppProperties {
  default_generation_settings?: { n_ctx?: number };
}
interface OllamaProcesses {
  models?: { name: string; context_length?: number }[];
}

/** Returns undefined if the server rejects the request with a status that is not in `fatalStatuses`. */
async function awaitOptional<T>(request: Promise<T>, fatalStatuses: number[] = []) {
  try {
    return await request;
  } catch (error) {
    const status = parseProviderError(error)?.status;
    if (!status || fatalStatuses.includes(status)) throw error;
    return undefined;
  }
}

async function queryLocalServer({ sdk }: Api, model: string) {
  const rootUrl = sdk.baseURL.replace(/(\/v1)?\/?$/, '');
  const getJson = <T>(path: string) => awaitOptional(sdk.get<T>(rootUrl + path, METADATA_OPTIONS));
  const properties = await getJson<LlamaCppProperties>('/props');
  if (properties?.default_generation_settings?.n_ctx) return properties.default_generation_settings.n_ctx;
  if (!(await getJson<OllamaProcesses>('/api/ps'))?.models) return undefined;
  // Ollama chooses the window when it loads the model, which a request without a prompt does.
  await sdk.post(`${rootUrl}/api/generate`, { body: { model, stream: false } });
  const names = [model, `${model}:latest`].map((name) => name.toLowerCase());
  const processes = await getJson<OllamaProcesses>('/api/ps');
  return processes?.models?.find(({ name }) => names.includes(name.toLowerCase()))?.context_length;
}

/** CONTEXT_WINDOW cannot exceed what the server reports, because Ollama drops the excess without an error. */
export async function findContextWindow(api: Api, settings: Settings, terminal: Terminal) {
  const { baseUrl, model, contextWindow } = settings;
  // A local server may have no models endpoint.
  const listedWindow = await awaitOptional(api.connect(), baseUrl ? [401] : [401, 404]);
  const reportedWindow = listedWindow || (baseUrl ? await queryLocalServer(api, model) : undefined);
  if (reportedWindow) return Math.min(reportedWindow, contextWindow ?? Infinity);
  if (contextWindow) return contextWindow;
  const problem = `The server does not report the context window of "${model}"`;
  const answer = process.stdin.isTTY
    ? await terminal.readPrompt(`${problem}. Enter it in tokens: `)
    : undefined;
  const enteredWindow = parsePositiveInteger('The context window', answer);
  if (!enteredWindow) throw new SetupError(`${problem}, so set CONTEXT_WINDOW to its size in tokens.`);
  return enteredWindow;
}
