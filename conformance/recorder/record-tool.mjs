// Runs one input through Pi's real tool, with Pi's argument preparation and validation, in a temporary directory.
// That directory is the root of the input's absolute paths, and is removed from the result text.
import {
  mkdirSync,
  mkdtempDisposableSync,
  readdirSync,
  readFileSync,
  realpathSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { validateToolArguments } from '@earendil-works/pi-ai';
import { createCodingTools } from '@earendil-works/pi-coding-agent';

const temporaryDirectory = realpathSync(tmpdir());

export async function executeTool(tool, args, signal) {
  try {
    const preparedArgs = tool.prepareArguments?.(args) ?? args;
    const validatedArgs = validateToolArguments(tool, { name: tool.name, arguments: preparedArgs });
    const { content, isError = false } = await tool.execute('call', validatedArgs, signal);
    return { text: content.map((block) => block.text).join(''), isError };
  } catch (error) {
    return { text: error.message, isError: true };
  }
}

const executeDefaultTool = (workspace, toolName, args) =>
  executeTool(
    createCodingTools(workspace).find(({ name }) => name === toolName),
    args,
  );

export async function recordTool({ files, tool: toolName, args }, execute = executeDefaultTool) {
  using root = mkdtempDisposableSync(join(temporaryDirectory, 'pi-tools-'));
  const workspace = join(root.path, 'work');
  const home = join(root.path, 'tmp');
  for (const directory of [workspace, home]) mkdirSync(directory);
  Object.assign(process.env, { HOME: home, TMPDIR: home });
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(join(workspace, path.endsWith('/') ? path : dirname(path)), { recursive: true });
    if (!path.endsWith('/')) writeFileSync(join(workspace, path), content);
  }

  const rootedArgs = structuredClone(args);
  if (typeof args.path === 'string')
    rootedArgs.path = args.path.replace(/^(file:\/\/)?(?=\/)/, `$1${root.path}`);
  const { text, isError } = await execute(workspace, toolName, rootedArgs);
  const paths = readdirSync(workspace, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return {
    text: text.replaceAll(root.path, ''),
    isError,
    files: Object.fromEntries(paths.map((path) => [relative(workspace, path), readFileSync(path, 'utf8')])),
  };
}
