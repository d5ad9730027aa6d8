import type { ToolCall } from '#machines/types/events.ts';
import { asArray, asObject, extractText, type Json } from '../entry.ts';
import { convertPatch } from './patch.ts';

type Converter = (args: Json) => Pick<ToolCall, 'tool' | 'args'> | undefined;

function omitUndefined(args: Json): Json {
  const definedArgs: Json = {};
  for (const key in args) if (args[key] !== undefined) definedArgs[key] = args[key];
  return definedArgs;
}

/** Returns `undefined` for arguments without a path, so that a malformed call is shown as it was made. */
function createFileCall(tool: string, { file_path, filePath, absolute_path, path }: Json, args: Json) {
  const resolvedPath = extractText(file_path ?? filePath ?? absolute_path ?? path);
  return resolvedPath ? { tool, args: omitUndefined({ path: resolvedPath, ...args }) } : undefined;
}

const convertRead: Converter = (args) => {
  const { offset, limit, start_line, end_line, pages } = args;
  return createFileCall('read', args, { offset, limit, start_line, end_line, pages });
};

const convertWrite: Converter = (args) =>
  createFileCall('write', args, { content: extractText(args.content) });

const convertEdit: Converter = (args) =>
  createFileCall('edit', args, {
    edits: (Array.isArray(args.edits) ? args.edits.map(asObject) : [args]).map((edit) => ({
      oldText: extractText(edit.old_string ?? edit.oldString),
      newText: extractText(edit.new_string ?? edit.newString),
    })),
  });

const quoteWord = (word: string) =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** Returns the script of `bash -lc script`, or else the quoted words. */
function formatArgv(argv: string[]): string {
  const [program = '', option = '', script = ''] = argv;
  const isScript =
    argv.length === 3 && /(sh|shell)(\.exe)?$/.test(program) && /^-(l?c|Command)$/.test(option);
  return isScript ? script : argv.map(quoteWord).join(' ');
}

const convertShell: Converter = (args) => {
  const value = args.command ?? args.cmd;
  const argv = asArray(value).map(extractText);
  const command = typeof value === 'string' ? extractText(value) : formatArgv(argv);
  if (argv[0] === 'apply_patch') return convertPatch(argv[1] ?? '');
  const isOnlyPatch =
    /^apply_patch <</.test(command) && /\*\*\* End Patch\s+\w+\s*$/.test(command.slice(-100));
  if (isOnlyPatch) return convertPatch(command);
  const workdir = extractText(args.workdir ?? args.dir_path ?? args.directory) || undefined;
  return command ? { tool: 'bash', args: omitUndefined({ command, workdir }) } : undefined;
};

const TOOL_NAMES_BY_CONVERTER: [Converter, string[]][] = [
  [convertRead, ['Read', 'read', 'read_file']],
  [convertWrite, ['Write', 'write', 'write_file']],
  [convertEdit, ['Edit', 'MultiEdit', 'edit', 'multiedit', 'replace']],
  [
    convertShell,
    [
      'Bash',
      'PowerShell',
      'bash',
      'shell',
      'local_shell',
      'shell_command',
      'exec_command',
      'run_shell_command',
    ],
  ],
  [({ input, patchText }) => convertPatch(extractText(input ?? patchText)), ['apply_patch', 'patch']],
];
const CONVERTERS = new Map(
  TOOL_NAMES_BY_CONVERTER.flatMap(([converter, names]) => names.map((name) => [name, converter] as const)),
);

/** Converts another agent's tool call to Pi's `read`, `edit`, `write` or `bash`. Any other call keeps its name and `args`. */
export function convertToolCall(id: string, name: string, args: Json): ToolCall {
  const call: ToolCall = { id, ...(CONVERTERS.get(name)?.(args) ?? { tool: name || '?', args }) };
  if (name && name !== call.tool) call.loggedTool = name;
  return call;
}
