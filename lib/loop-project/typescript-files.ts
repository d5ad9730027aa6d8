import api from './typescript/apis/api.ts' with { type: 'text' };
import chat from './typescript/apis/chat.ts' with { type: 'text' };
import factory from './typescript/apis/factory.ts' with { type: 'text' };
import messages from './typescript/apis/messages.ts' with { type: 'text' };
import reasoning from './typescript/apis/reasoning.ts' with { type: 'text' };
import responses from './typescript/apis/responses.ts' with { type: 'text' };
import approval from './typescript/approval.ts' with { type: 'text' };
import client from './typescript/client.ts' with { type: 'text' };
import command from './typescript/command.ts' with { type: 'text' };
import contextWindow from './typescript/context-window.ts' with { type: 'text' };
import conversation from './typescript/conversation.ts' with { type: 'text' };
import errors from './typescript/errors.ts' with { type: 'text' };
import delegation from './typescript/delegation.ts' with { type: 'text' };
import evalModels from './typescript/eval-models.ts' with { type: 'text' };
import evalRunner from './typescript/eval-runner.ts' with { type: 'text' };
import evaluate from './typescript/evaluate.ts' with { type: 'text' };
import subagent from './typescript/subagent.ts' with { type: 'text' };
import loop from './typescript/loop.ts' with { type: 'text' };
import main from './typescript/main.ts' with { type: 'text' };
import mcpConfig from './typescript/mcp-config.ts' with { type: 'text' };
import mcpStdio from './typescript/mcp-stdio.ts' with { type: 'text' };
import mcpTools from './typescript/mcp-tools.ts' with { type: 'text' };
import resume from './typescript/resume.ts' with { type: 'text' };
import sessionStore from './typescript/session-store.ts' with { type: 'text' };
import operations from './typescript/operations.ts' with { type: 'text' };
import sessionLog from './typescript/session-log.ts' with { type: 'text' };
import settings from './typescript/settings.ts' with { type: 'text' };
import streaming from './typescript/streaming.ts' with { type: 'text' };
import terminal from './typescript/terminal.ts' with { type: 'text' };
import thinking from './typescript/thinking.ts' with { type: 'text' };
import tools from './typescript/tools.ts' with { type: 'text' };
import types from './typescript/types.ts' with { type: 'text' };

export const TYPESCRIPT_FILES: Record<string, string> = {
  'apis/api.ts': api,
  'apis/chat.ts': chat,
  'apis/factory.ts': factory,
  'apis/messages.ts': messages,
  'apis/reasoning.ts': reasoning,
  'apis/responses.ts': responses,
  'approval.ts': approval,
  'client.ts': client,
  'command.ts': command,
  'context-window.ts': contextWindow,
  'conversation.ts': conversation,
  'errors.ts': errors,
  'delegation.ts': delegation,
  'eval-models.ts': evalModels,
  'eval-runner.ts': evalRunner,
  'evaluate.ts': evaluate,
  'subagent.ts': subagent,
  'loop.ts': loop,
  'main.ts': main,
  'mcp-config.ts': mcpConfig,
  'mcp-stdio.ts': mcpStdio,
  'mcp-tools.ts': mcpTools,
  'resume.ts': resume,
  'session-store.ts': sessionStore,
  'operations.ts': operations,
  'session-log.ts': sessionLog,
  'settings.ts': settings,
  'streaming.ts': streaming,
  'terminal.ts': terminal,
  'thinking.ts': thinking,
  'tools.ts': tools,
  'types.ts': types,
};
