import type { Api } from './apis/api.ts';
import { createChatApi } from './apis/chat.ts';
import { createMessagesApi } from './apis/messages.ts';
import { createResponsesApi } from './apis/responses.ts';
import { findContextWindow } from './context-window.ts';
import { reportError, runConversation } from './conversation.ts';
import { readSettings, type Settings } from './settings.ts';
import { Terminal } from './terminal.ts';

const API_FACTORIES = { chat: createChatApi, responses: createResponsesApi, messages: createMessagesApi };

const terminal = new Terminal();
let settings: Settings | undefined;
let api: Api | undefined;
try {
  settings = readSettings(process.env);
  api = API_FACTORIES[settings.api](settings);
  await runConversation(api, settings, terminal, await findContextWindow(api, settings, terminal));
} catch (error) {
  reportError(error, settings, api);
} finally {
  terminal.close();
}
