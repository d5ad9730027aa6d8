import { spawn } from 'node:child_process';

const MAX_OUTPUT_CHARACTERS = 1_000_000;

export type ProcessResult = { output: string; exit: number } | { stopped: 'time' | 'output' };

/** Runs a command in bash with stdout and stderr merged, as Pi does, and then kills its process group. */
export function runCommand(
  command: string,
  cwd: string,
  env: Record<string, string | undefined>,
  timeoutSeconds: number,
): Promise<ProcessResult> {
  return new Promise((resolve, reject) => {
    const child = spawn('bash', ['-c', `exec 2>&1; ${command}`], {
      cwd,
      env: env as NodeJS.ProcessEnv,
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    let output = '';
    let stopped: 'time' | 'output' | undefined;
    const killProcessGroup = () => {
      try {
        if (child.pid) process.kill(-child.pid, 'SIGKILL');
      } catch {
        // The process group has already exited.
      }
    };
    const stop = (reason: 'time' | 'output') => {
      stopped ??= reason;
      killProcessGroup();
      child.stdout.destroy();
      child.stderr.destroy();
    };
    const timer = setTimeout(stop, timeoutSeconds * 1000, 'time');
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (chunk: string) => {
        output += chunk;
        if (output.length > MAX_OUTPUT_CHARACTERS) stop('output');
      });
    }
    process.once('exit', killProcessGroup);
    child.on('error', reject).on('exit', killProcessGroup);
    child.on('close', (exit) => {
      clearTimeout(timer);
      process.off('exit', killProcessGroup);
      resolve(stopped ? { stopped } : { output, exit: exit ?? 1 });
    });
  });
}
