import { join } from 'node:path';
import { Command } from 'commander';
import { createPiOption, installPi } from '../install-pi.ts';
import { runWithoutNetwork } from '../network-namespace.ts';

const options = new Command('node conformance/provider/main.ts')
  .description(
    'Runs Pi against the scripted provider through each API, in a network namespace with only loopback.',
  )
  .addOption(createPiOption())
  .option('--record', 'rewrite pi-recording.json')
  .parse()
  .opts<{ pi: string; record?: true }>();

installPi(options.pi);
process.exitCode = runWithoutNetwork(
  join(import.meta.dirname, 'record-pi.ts'),
  options.record ? ['--record'] : [],
);
