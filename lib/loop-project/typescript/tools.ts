// The read, edit and bash tools, and the system prompt. `root` is the project's directory.
import { existsSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';

export type StartProcess = (
  command: string,
  directory: string,
) => { wait(timeoutSeconds: number): Promise<number | null>; kill(): void; readOutput(): string };

const MAX_RESULT_LENGTH = 20_000;
const DEFAULT_TIMEOUT_SECONDS = 120;
const [STRING, INTEGER] = [{ type: 'string' }, { type: 'integer' }];

const describeObject = (required: object, optional?: object) => ({
  type: 'object',
  properties: { ...required, ...optional },
  required: Object.keys(required),
});

const describeTool = (name: string, description: string, required: object, optional?: object) => ({
  type: 'function' as const,
  function: { name, description, parameters: describeObject(required, optional) },
});

export function getSchemas() {
  const edits = { type: 'array', items: describeObject({ oldText: STRING, newText: STRING }) };
  return [
    describeTool(
      'read',
      "Return a file's text, from the line number offset.",
      { path: STRING },
      { offset: INTEGER },
    ),
    describeTool('edit', 'Replace text. Each oldText must occur exactly once.', { path: STRING, edits }),
    describeTool('bash', 'Run a command. timeout is in seconds.', { command: STRING }, { timeout: INTEGER }),
  ];
}

function resolvePath(root: string, path: string) {
  const resolvedPath = realpathSync(resolve(root, path));
  const relativePath = relative(realpathSync(root), resolvedPath);
  const isOutside = relativePath.split(sep)[0] === '..' || isAbsolute(relativePath);
  if (isOutside) throw new Error(`${path} is outside the project.`);
  return resolvedPath;
}

export function readFile(root: string, args: { path: string; offset?: number }) {
  const lines = readFileSync(resolvePath(root, args.path), 'utf8').split('\n');
  const offset = Number(args.offset || 1);
  if (!(offset >= 1 && offset <= lines.length))
    throw new Error(`offset must be from 1 to ${lines.length}, not ${args.offset}.`);
  const text = lines.slice(offset - 1).join('\n');
  if (text.length <= MAX_RESULT_LENGTH) return text || '(empty)';
  const page = text.slice(0, MAX_RESULT_LENGTH);
  const completeLines = page.split('\n').slice(0, -1);
  if (completeLines.length === 0) {
    const advice = offset < lines.length ? ` Use offset=${offset + 1} to continue.` : '';
    return `${page}\n[Line ${offset} is truncated. Use bash to read the rest of it.${advice}]`;
  }
  const nextOffset = offset + completeLines.length;
  return `${completeLines.join('\n')}\n[Truncated. Use offset=${nextOffset} to continue.]`;
}

const convertNewlines = (text: string, newline: string) => text.replace(/\r?\n/g, newline);

export function editFile(
  root: string,
  args: { path: string; edits: { oldText: string; newText: string }[] },
) {
  const path = resolvePath(root, args.path);
  let content = readFileSync(path, 'utf8');
  // Decoding replaces invalid bytes with U+FFFD, so writing the text back would corrupt the file.
  if (content.includes('\uFFFD')) throw new Error(`${args.path} may not be UTF-8. Use bash to change it.`);
  for (const { oldText, newText } of args.edits) {
    const isCrlf = content.includes('\r\n') && content.includes(convertNewlines(oldText, '\r\n'));
    const newline = isCrlf ? '\r\n' : '\n';
    if (!oldText) throw new Error('oldText must not be empty.');
    const pieces = content.split(convertNewlines(oldText, newline));
    const matchCount = pieces.length - 1;
    if (matchCount !== 1) {
      const advice = matchCount ? 'Include the surrounding lines.' : 'Read the file again.';
      throw new Error(`oldText occurs ${matchCount} times in ${args.path}. ${advice}`);
    }
    content = pieces.join(convertNewlines(newText, newline));
  }
  writeFileSync(path, content);
  return `Edited ${args.path}`;
}

export async function runBash(
  root: string,
  args: { command: string; timeout?: number },
  startProcess: StartProcess,
) {
  const timeoutSeconds = args.timeout || DEFAULT_TIMEOUT_SECONDS;
  const child = startProcess(args.command, root);
  const exitCode = await child.wait(timeoutSeconds);
  if (exitCode === null) child.kill();
  let output = child.readOutput() || '(no output)';
  if (output.length > MAX_RESULT_LENGTH)
    output = `[The start of the output is truncated.]\n${output.slice(-MAX_RESULT_LENGTH)}`;
  if (exitCode === null) return `${output}\nCommand timed out after ${timeoutSeconds} seconds`;
  return exitCode ? `${output}\nCommand exited with code ${exitCode}` : output;
}

export function createSystemPrompt(root: string) {
  const prompt = `You are a coding agent. Use the tools to inspect, change and test the project in ${root}.`;
  const path = join(root, 'AGENTS.md');
  if (!existsSync(path)) return prompt;
  return `${prompt}\n\nThe project's AGENTS.md:\n\n${readFileSync(path, 'utf8').trim()}`;
}
