// Runs one bash tool call through Pi's real AgentSession, with an extension file loaded and a scripted model.
import { cpSync, globSync, mkdtempDisposableSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fauxAssistantMessage, fauxProvider, fauxToolCall } from '@earendil-works/pi-ai';
import {
  createAgentSession,
  DefaultResourceLoader,
  ModelRuntime,
  SessionManager,
  SettingsManager,
} from '@earendil-works/pi-coding-agent';

async function createSession({ cwd, agentDir, extensionPath, scriptedProvider }) {
  const modelRuntime = await ModelRuntime.create({ authPath: join(agentDir, 'auth.json'), modelsPath: null });
  modelRuntime.registerNativeProvider(scriptedProvider.provider);
  const settingsManager = SettingsManager.inMemory();
  const resourceLoader = new DefaultResourceLoader({
    cwd,
    agentDir,
    settingsManager,
    additionalExtensionPaths: [extensionPath],
  });
  await resourceLoader.reload();
  const [loadError] = resourceLoader.getExtensions().errors;
  if (loadError) throw new Error(`Pi could not load ${extensionPath}: ${loadError.error}`);
  const { session } = await createAgentSession({
    cwd,
    agentDir,
    model: scriptedProvider.getModel(),
    modelRuntime,
    resourceLoader,
    settingsManager,
    sessionManager: SessionManager.inMemory(cwd),
  });
  return session;
}

/** Returns the tool result in the second model call's context, and the files deleted from a copy of `workspaceDirectory`. */
export async function recordExtension({ extensionPath, workspaceDirectory, command }) {
  using root = mkdtempDisposableSync(join(tmpdir(), 'pi-extension-'));
  const cwd = join(root.path, 'work');
  cpSync(workspaceDirectory, cwd, { recursive: true });
  const listFiles = () => globSync('**', { cwd }).filter((path) => statSync(join(cwd, path)).isFile());
  const initialPaths = listFiles();

  let toolResult;
  const scriptedProvider = fauxProvider();
  scriptedProvider.setResponses([
    fauxAssistantMessage(fauxToolCall('bash', { command }), { stopReason: 'toolUse' }),
    ({ messages }) => {
      toolResult = messages.findLast(({ role }) => role === 'toolResult');
      return fauxAssistantMessage('Done.');
    },
  ]);
  const session = await createSession({
    cwd,
    agentDir: join(root.path, 'agent'),
    extensionPath,
    scriptedProvider,
  });
  try {
    await session.prompt('Delete the generated files in this project.');
  } finally {
    session.dispose();
  }
  if (!toolResult) throw new Error(`Pi made no model call with the result of "${command}".`);

  const finalPaths = new Set(listFiles());
  return {
    text: toolResult.content.map((block) => block.text).join(''),
    isError: toolResult.isError,
    deletedPaths: initialPaths.filter((path) => !finalPaths.has(path)).sort(),
  };
}
