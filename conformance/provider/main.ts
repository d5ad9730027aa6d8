import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { Command } from 'commander';
import { createPiOption, installPi } from '../install-pi.ts';

const options = new Command('node conformance/provider/main.ts')
  .description(
    'Runs Pi against the scripted provider through each API, in a network namespace with only loopback.',
  )
  .addOption(createPiOption())
  .option('--record', 'rewrite pi-recording.json')
  .parse()
  .opts<{ pi: string; record?: true }>();

installPi(options.pi);
const command = [
  process.execPath,
  join(import.meta.dirname, 'record-pi.ts'),
  ...(options.record ? ['--record'] : []),
];
const { error, status } = spawnSync(
  'unshare',
  ['--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh', ...command],
  { stdio: 'inherit' },
);
if (error) console.error(`This command requires Linux with "unshare" and "ip": ${error.message}`);
process.exitCode = status ?? 1;
