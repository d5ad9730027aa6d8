import type { Settings } from '../settings.ts';
import type { Api } from './api.ts';
import { createChatApi } from './chat.ts';
import { createMessagesApi } from './messages.ts';
import { createResponsesApi } from './responses.ts';

const API_FACTORIES = { chat: createChatApi, responses: createResponsesApi, messages: createMessagesApi };

export const createApi = (settings: Settings): Api => API_FACTORIES[settings.api](settings);
