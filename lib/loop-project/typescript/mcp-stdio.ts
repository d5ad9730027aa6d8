import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import type { McpResponse, McpServer } from './types.ts';

export type ServerConfig = { command: string; args?: string[]; env?: object; tools?: string[] };

/** A server inherits only these variables, so it receives no key that its `env` does not list. */
const INHERITED_VARIABLES = /^(HOME|LANG|LOGNAME|PATH|SHELL|TERM|USER|APPDATA|SYSTEMROOT|TEMP|USERPROFILE)$/i;
const PROBE_TIMEOUT_SECONDS = 30;
const REQUEST_TIMEOUT_SECONDS = 120;
const UNSUPPORTED_VERSION_CODE = -32022;
const PROBE_METADATA = {
  'io.modelcontextprotocol/protocolVersion': '2026-07-28',
  'io.modelcontextprotocol/clientCapabilities': {},
};

/** One server process, with one JSON-RPC message on each line of its standard input and output. */
class Connection {
  exitError?: Error;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #pendingRequests = new Map<unknown, PromiseWithResolvers<McpResponse>>();
  #nextId = 1;

  constructor({ command, args = [], env }: ServerConfig) {
    const inherited = Object.entries(process.env).filter(([name]) => INHERITED_VARIABLES.test(name));
    // In its own process group, the server does not receive the terminal's Ctrl+C.
    this.#child = spawn(command, args, {
      env: { ...Object.fromEntries(inherited), ...env } as NodeJS.ProcessEnv,
      detached: process.platform !== 'win32',
    });
    let [partialLine, errorOutput] = ['', ''];
    this.#child.stdout.setEncoding('utf8').on('data', (text: string) => {
      const lines = text.split('\n');
      lines[0] = partialLine + lines[0];
      partialLine = lines.pop()!;
      for (const line of lines) this.#handleLine(line);
    });
    this.#child.stderr
      .setEncoding('utf8')
      .on('data', (text) => (errorOutput = (errorOutput + text).slice(-500)));
    // A write fails only after an exit, which the close event reports.
    this.#child.stdin.on('error', () => {});
    this.#child.on('error', (error) => (this.exitError = error));
    this.#child.on('close', () => {
      this.exitError ??= new Error(`The server exited before it responded. ${errorOutput}`.trim());
      for (const { reject } of this.#pendingRequests.values()) reject(this.exitError);
    });
  }

  #handleLine(line: string) {
    try {
      const message = JSON.parse(line);
      if (!message.method) this.#pendingRequests.get(message.id)?.resolve(message);
    } catch {
      // Some servers print log lines to standard output.
    }
  }

  sendMessage(message: object) {
    this.#child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  }

  async sendRequest(
    method: string,
    params: object,
    signal: AbortSignal,
    timeoutSeconds = REQUEST_TIMEOUT_SECONDS,
  ) {
    if (this.exitError) throw this.exitError;
    signal.throwIfAborted();
    const [id, response] = [this.#nextId++, Promise.withResolvers<McpResponse>()];
    const cancelRequest = () => {
      this.sendMessage({ method: 'notifications/cancelled', params: { requestId: id } });
      const cause = signal.aborted ? 'was aborted' : `timed out after ${timeoutSeconds} seconds`;
      response.reject(new Error(`${method} ${cause}, so its outcome is unknown.`));
    };
    const timer = setTimeout(cancelRequest, timeoutSeconds * 1000);
    signal.addEventListener('abort', cancelRequest);
    this.#pendingRequests.set(id, response);
    this.sendMessage({ id, method, params });
    return response.promise.finally(() => {
      clearTimeout(timer);
      signal.removeEventListener('abort', cancelRequest);
      this.#pendingRequests.delete(id);
    });
  }

  close() {
    this.#child.stdin.end();
    setTimeout(() => {
      this.#child.kill('SIGKILL');
      for (const stream of [this.#child.stdout, this.#child.stderr]) stream.destroy();
    }, 2000).unref();
  }
}

/** Returns true if the server predates revision 2026-07-28, after the handshake that such a server requires. */
async function negotiateVersion(connection: Connection, signal: AbortSignal) {
  const probe = await connection
    .sendRequest('server/discover', { _meta: PROBE_METADATA }, signal, PROBE_TIMEOUT_SECONDS)
    .catch(() => undefined);
  if (probe && (!probe.error || probe.error.code === UNSUPPORTED_VERSION_CODE)) return false;
  const clientInfo = { name: 'my-agent', version: '1.0.0' };
  const params = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo };
  const { error } = await connection.sendRequest('initialize', params, signal, PROBE_TIMEOUT_SECONDS);
  if (error) throw new Error(error.message);
  connection.sendMessage({ method: 'notifications/initialized' });
  return true;
}

/** The first request starts the process, and so does the first request after it exits. */
export function createStdioServer(name: string, config: ServerConfig, getSignal: () => AbortSignal) {
  let connection: Connection | undefined;
  let negotiation: Promise<boolean> | undefined;
  const request: McpServer['request'] = async (method, params) => {
    if (!connection || connection.exitError) [connection, negotiation] = [new Connection(config), undefined];
    const isLegacy = await (negotiation ??= negotiateVersion(connection, getSignal())).catch((error) => {
      connection?.close();
      connection = undefined;
      throw error;
    });
    return connection.sendRequest(method, isLegacy ? { ...params, _meta: undefined } : params, getSignal());
  };
  return { name, allowedTools: config.tools ?? null, request, close: () => connection?.close() };
}
