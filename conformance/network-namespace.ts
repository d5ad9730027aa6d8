import { spawnSync } from 'node:child_process';

/** Runs a Node script in a network namespace that has only loopback, and returns its exit status. */
export function runWithoutNetwork(scriptPath: string, args: string[]): number {
  const command = [process.execPath, scriptPath, ...args];
  const { error, status } = spawnSync(
    'unshare',
    ['--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh', ...command],
    { stdio: 'inherit' },
  );
  if (error) console.error(`This command requires Linux with "unshare" and "ip": ${error.message}`);
  return status ?? 1;
}
