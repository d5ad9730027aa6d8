import api from './python/apis/api.py' with { type: 'text' };
import chat from './python/apis/chat.py' with { type: 'text' };
import factory from './python/apis/factory.py' with { type: 'text' };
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
import delegation from './python/delegation.py' with { type: 'text' };
import evalModels from './python/eval_models.py' with { type: 'text' };
import evalRunner from './python/eval_runner.py' with { type: 'text' };
import evaluate from './python/evaluate.py' with { type: 'text' };
import subagent from './python/subagent.py' with { type: 'text' };
import loop from './python/loop.py' with { type: 'text' };
import main from './python/main.py' with { type: 'text' };
import mcpConfig from './python/mcp_config.py' with { type: 'text' };
import mcpStdio from './python/mcp_stdio.py' with { type: 'text' };
import mcpTools from './python/mcp_tools.py' with { type: 'text' };
import resume from './python/resume.py' with { type: 'text' };
import sessionStore from './python/session_store.py' with { type: 'text' };
import operations from './python/operations.py' with { type: 'text' };
import sessionLog from './python/session_log.py' with { type: 'text' };
import settings from './python/settings.py' with { type: 'text' };
import streaming from './python/streaming.py' with { type: 'text' };
import terminal from './python/terminal.py' with { type: 'text' };
import thinking from './python/thinking.py' with { type: 'text' };
import tools from './python/tools.py' with { type: 'text' };

export const PYTHON_FILES: Record<string, string> = {
  'apis/api.py': api,
  'apis/chat.py': chat,
  'apis/factory.py': factory,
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
  'delegation.py': delegation,
  'eval_models.py': evalModels,
  'eval_runner.py': evalRunner,
  'evaluate.py': evaluate,
  'subagent.py': subagent,
  'loop.py': loop,
  'main.py': main,
  'mcp_config.py': mcpConfig,
  'mcp_stdio.py': mcpStdio,
  'mcp_tools.py': mcpTools,
  'resume.py': resume,
  'session_store.py': sessionStore,
  'operations.py': operations,
  'session_log.py': sessionLog,
  'settings.py': settings,
  'streaming.py': streaming,
  'terminal.py': terminal,
  'thinking.py': thinking,
  'tools.py': tools,
};
