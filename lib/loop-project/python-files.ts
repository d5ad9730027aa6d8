import api from './python/apis/api.py' with { type: 'text' };
import chat from './python/apis/chat.py' with { type: 'text' };
import messages from './python/apis/messages.py' with { type: 'text' };
import reasoning from './python/apis/reasoning.py' with { type: 'text' };
import responses from './python/apis/responses.py' with { type: 'text' };
import approval from './python/approval.py' with { type: 'text' };
import background from './python/background.py' with { type: 'text' };
import client from './python/client.py' with { type: 'text' };
import command from './python/command.py' with { type: 'text' };
import contextWindow from './python/context_window.py' with { type: 'text' };
import conversation from './python/conversation.py' with { type: 'text' };
import errors from './python/errors.py' with { type: 'text' };
import main from './python/main.py' with { type: 'text' };
import sessionLog from './python/session_log.py' with { type: 'text' };
import settings from './python/settings.py' with { type: 'text' };
import terminal from './python/terminal.py' with { type: 'text' };
import tools from './python/tools.py' with { type: 'text' };

export const PYTHON_FILES: Record<string, string> = {
  'apis/api.py': api,
  'apis/chat.py': chat,
  'apis/messages.py': messages,
  'apis/reasoning.py': reasoning,
  'apis/responses.py': responses,
  'approval.py': approval,
  'background.py': background,
  'client.py': client,
  'command.py': command,
  'context_window.py': contextWindow,
  'conversation.py': conversation,
  'errors.py': errors,
  'main.py': main,
  'session_log.py': sessionLog,
  'settings.py': settings,
  'terminal.py': terminal,
  'tools.py': tools,
};
