import api from './typescript/apis/api.ts' with { type: 'text' };
import chat from './typescript/apis/chat.ts' with { type: 'text' };
import messages from './typescript/apis/messages.ts' with { type: 'text' };
import reasoning from './typescript/apis/reasoning.ts' with { type: 'text' };
import responses from './typescript/apis/responses.ts' with { type: 'text' };
import approval from './typescript/approval.ts' with { type: 'text' };
import client from './typescript/client.ts' with { type: 'text' };
import command from './typescript/command.ts' with { type: 'text' };
import contextWindow from './typescript/context-window.ts' with { type: 'text' };
import conversation from './typescript/conversation.ts' with { type: 'text' };
import errors from './typescript/errors.ts' with { type: 'text' };
import main from './typescript/main.ts' with { type: 'text' };
import sessionLog from './typescript/session-log.ts' with { type: 'text' };
import settings from './typescript/settings.ts' with { type: 'text' };
import terminal from './typescript/terminal.ts' with { type: 'text' };
import tools from './typescript/tools.ts' with { type: 'text' };
import types from './typescript/types.ts' with { type: 'text' };

export const TYPESCRIPT_FILES: Record<string, string> = {
  'apis/api.ts': api,
  'apis/chat.ts': chat,
  'apis/messages.ts': messages,
  'apis/reasoning.ts': reasoning,
  'apis/responses.ts': responses,
  'approval.ts': approval,
  'client.ts': client,
  'command.ts': command,
  'context-window.ts': contextWindow,
  'conversation.ts': conversation,
  'errors.ts': errors,
  'main.ts': main,
  'session-log.ts': sessionLog,
  'settings.ts': settings,
  'terminal.ts': terminal,
  'tools.ts': tools,
  'types.ts': types,
};
