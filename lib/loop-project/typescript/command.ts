import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';

const MAX_OUTPUT_LENGTH = 1_000_000;
/** setTimeout fires immediately if its delay is longer. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;
const isWindows = process.platform === 'win32';

/** Runs `command` in its own process group, so that `kill` also ends its children. */
export function startCommand(command: string, cwd: string, signal: AbortSignal) {
  const child = spawn(command, {
    cwd,
    shell: isWindows || 'bash',
    detached: !isWindows,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let output = '';
  /** `interruption` is why the command was killed, unless the caller killed it. */
  const state: { exitCode?: number; interruption?: string } = {};
  function killCommand(reason?: string) {
    if (state.exitCode !== undefined) return;
    state.interruption ??= reason;
    try {
      process.kill(isWindows ? child.pid! : -child.pid!, 'SIGKILL');
    } catch {
      // The process group has already exited.
    }
    child.stdout.destroy();
    child.stderr.destroy();
  }
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (text: string) => {
      output += text;
      if (output.length > MAX_OUTPUT_LENGTH)
        killCommand(`Command was killed after ${MAX_OUTPUT_LENGTH} characters of output`);
    });
  const handleAbort = () => killCommand('Command aborted');
  signal.addEventListener('abort', handleAbort);
  const exitPromise = once(child, 'close')
    // A shell reports signal n as the exit code 128 + n.
    .then(([code, name]) => (state.exitCode = code ?? 128 + constants.signals[name as NodeJS.Signals]))
    .finally(() => signal.removeEventListener('abort', handleAbort));
  return {
    state,
    kill: () => killCommand(),
    readOutput: () => output,
    /** Resolves to the exit code, or to null if the command is still running after `timeoutSeconds`. */
    wait: (timeoutSeconds: number) =>
      new Promise<number | null>((resolve, reject) => {
        const timer = setTimeout(resolve, Math.min(timeoutSeconds * 1000, MAX_TIMEOUT_MS), null);
        exitPromise.then(resolve, reject).finally(() => clearTimeout(timer));
      }),
  };
}
