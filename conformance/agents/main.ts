import { execFileSync } from 'node:child_process';
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Argument, Command } from 'commander';
import { runWithoutNetwork } from '../network-namespace.ts';
import { AGENTS } from './drivers/registry.ts';
import { storeRecordings } from './recordings.ts';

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

storeRecordings(outputDirectory);
console.log('Run "npx vitest run conformance/agents" to replay the recordings.');
