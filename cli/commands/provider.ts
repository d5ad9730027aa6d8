import { DiagnosticCollector, formatSuggestion, UserError } from '#compiler/diagnostics/diagnostics.ts';
import { BUNDLED_COURSE_DIRECTORY } from '#compiler/fs/directories.ts';
import { RunLoader } from '#compiler/resources/runs/run-loader.ts';
import { normalizeEntryName } from '#compiler/yaml/yaml-collection.ts';
import { ScriptedProvider } from '#machines/provider/scripted-provider.ts';
import { printDiagnostics } from '../output.ts';
import { openCourse } from '../paths.ts';
import { createProviderServer, SCRIPTED_MODEL_ID } from '../servers/provider-server.ts';
import { startListening } from '../servers/static-server.ts';
import { existsSync } from 'node:fs';

function loadRun(runName: string, directoryArgument: string | undefined) {
  const directory = openCourse(
    directoryArgument ?? (existsSync('runs') ? undefined : BUNDLED_COURSE_DIRECTORY),
  );
  const diagnostics = new DiagnosticCollector();
  const loader = new RunLoader(directory, diagnostics);
  const name = normalizeEntryName(runName);
  const { files } = loader.runFiles;
  if (!files.has(name))
    throw new UserError(
      `There is no run "${runName}" in ${directory.root}. ${formatSuggestion(name, files.keys(), 'Give the name of a file in runs/.')}`,
    );
  const loaded = loader.loadRun(name);
  if (loaded) return loaded.run;
  printDiagnostics(diagnostics, directory, console.error);
  throw new UserError(`The run "${runName}" has errors.`);
}

export async function runProviderCommand(
  runName: string,
  directoryArgument: string | undefined,
  { port, contextWindow }: { port: number; contextWindow?: number },
) {
  const run = loadRun(runName, directoryArgument);
  const options = { contextWindowTokens: contextWindow };
  const provider = new ScriptedProvider(run, { ...options, restartsOnNewConversation: true });
  const origin = await startListening(
    createProviderServer((request) => provider.handleRequest(request), options),
    port,
  );
  console.log(
    `Serving "${run.name}": set OPENAI_BASE_URL=${origin}/v1 or ANTHROPIC_BASE_URL=${origin}, with the model "${SCRIPTED_MODEL_ID}" and any API key.`,
  );
}
