import { spawn } from 'node:child_process';
import { once } from 'node:events';

const MAX_OUTPUT_LENGTH = 1_000_000;
/** setTimeout fires immediately if its delay is longer. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;
const isWindows = process.platform === 'win32';

/** Runs `command` in its own process group, so that a timeout or an abort also ends its children. */
export async function runCommand(command: string, timeoutSeconds: number, signal: AbortSignal) {
  const child = spawn(command, {
    shell: isWindows || 'bash',
    detached: !isWindows,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let output = '';
  let failure: string | undefined;
  function killCommand(reason: string) {
    failure ??= reason;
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
  const timer = setTimeout(
    killCommand,
    Math.min(timeoutSeconds * 1000, MAX_TIMEOUT_MS),
    `Command timed out after ${timeoutSeconds} seconds`,
  );
  signal.addEventListener('abort', handleAbort);
  try {
    const [exitCode, signalName] = await once(child, 'close');
    if (exitCode !== 0) failure ??= `Command exited with code ${exitCode ?? signalName}`;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', handleAbort);
  }
  return { text: (output || '(no output)') + (failure ? `\n${failure}` : ''), isError: Boolean(failure) };
}
