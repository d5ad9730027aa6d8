import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Argument, Command } from 'commander';
import { runWithoutNetwork } from '../network-namespace.ts';
import { AGENTS } from './drivers/registry.ts';
import { collectFieldPaths, getTruthPath, listLogs, readTruth, RECORDINGS_DIRECTORY } from './recordings.ts';
import { redactLog } from './redact.ts';

const { args } = new Command('node conformance/agents/main.ts')
  .description(
    "Records each agent's latest release, rewrites its recordings, and prints the fields that changed.",
  )
  .addArgument(
    new Argument('[agents...]', 'the agents to record (default: all)').choices(Object.keys(AGENTS)),
  )
  .parse();
const agentNames = args.length > 0 ? args : Object.keys(AGENTS);

using directory = mkdtempDisposableSync(join(tmpdir(), 'agent-recordings-'));
const [installDirectory, outputDirectory] = [join(directory.path, 'install'), join(directory.path, 'output')];
for (const name of agentNames) {
  const options = [
    '--prefix',
    join(installDirectory, name),
    '--ignore-scripts',
    '--no-audit',
    '--loglevel=error',
  ];
  execFileSync('npm', ['install', ...options, `${AGENTS[name]!.packageName}@latest`], { stdio: 'inherit' });
}
process.exitCode = runWithoutNetwork(join(import.meta.dirname, 'record.ts'), [
  installDirectory,
  outputDirectory,
  ...agentNames,
]);

for (const name of listLogs(outputDirectory)) {
  const [newPath, storedPath] = [join(outputDirectory, name), join(RECORDINGS_DIRECTORY, name)];
  writeFileSync(newPath, redactLog(readFileSync(newPath, 'utf8'), name));
  const isStored = existsSync(storedPath);
  console.log(
    `${name}: ${isStored ? readTruth(storedPath).version : 'none'} -> ${readTruth(newPath).version}`,
  );
  if (isStored) {
    const [oldFields, newFields] = [collectFieldPaths(storedPath), collectFieldPaths(newPath)];
    for (const field of oldFields.difference(newFields)) console.log(`  - ${field}`);
    for (const field of newFields.difference(oldFields)) console.log(`  + ${field}`);
  }
  cpSync(newPath, storedPath);
  cpSync(getTruthPath(newPath), getTruthPath(storedPath));
}
console.log('Run "npx vitest run conformance/agents" to replay the recordings.');
