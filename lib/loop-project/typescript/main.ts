import type { Api } from './apis/api.ts';
import { createApi } from './apis/factory.ts';
import { findContextWindow } from './context-window.ts';
import { reportError, runConversation } from './conversation.ts';
import { readSettings, type Settings } from './settings.ts';
import { Terminal } from './terminal.ts';

const terminal = new Terminal();
let settings: Settings | undefined;
let api: Api | undefined;
try {
  settings = readSettings(process.env);
  api = createApi(settings);
  await runConversation(api, settings, terminal, await findContextWindow(api, settings, terminal));
} catch (error) {
  reportError(error, settings, api);
} finally {
  terminal.close();
}
