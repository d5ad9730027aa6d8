/** Where just-bash would truncate a result silently at one of its limits, these give the whole result or an error. */
import { defineCommand, type Bash } from 'just-bash/browser';
import { isObject } from '#lib/json.ts';

type TransformPlugin = Parameters<Bash['registerTransformPlugin']>[0];

/** just-bash stops a brace range after this many values, and a `sed` cycle after this many restarts by `D`. */
const MAX_SEQUENCE_LENGTH = 10_000;
/** The number of lines that just-bash's `yes` writes. */
const YES_LINE_COUNT = 100_000;
/** The status of just-bash's own limit errors. */
const LIMIT_STATUS = 126;
/** The builtins that parse code without passing it to plugins. */
const PARSING_BUILTINS = new Set<unknown>(['eval', 'source', '.']);
/** These do so for an array in their arguments. */
const DECLARATION_BUILTINS = new Set<unknown>(['declare', 'typeset', 'local', 'readonly', 'export']);
const SED_D_COMMAND = /(^|[\s;{!$/\d])D\s*($|[;}\n])/;

/** Beyond a finite `maxQueryDepth`, jq's `reduce` and `tojson` return `null`. */
export const EXECUTION_LIMITS = { maxQueryDepth: Infinity };

const countLines = (text: unknown) => String(text).split('\n').length - 1;
const createLimitError = (message: string) => ({
  stdout: '',
  stderr: `${message}\n`,
  exitCode: LIMIT_STATUS,
});

/** Splits a numeric range into consecutive ranges of at most `MAX_SEQUENCE_LENGTH` values. */
function splitRange(range: Record<string, unknown>, maxValueCount: number) {
  const { start, end, step } = range;
  if (typeof start !== 'number' || typeof end !== 'number' || start === end) return [range];
  const increment = Math.sign(end - start) * Math.abs(Number(step) || 1);
  // One value more than `maxValueCount` is enough for just-bash to report its limit.
  const valueCount = Math.min(Math.floor((end - start) / increment), maxValueCount) + 1;
  return Array.from({ length: Math.ceil(valueCount / MAX_SEQUENCE_LENGTH) }, (_, index) => ({
    ...range,
    start: start + index * MAX_SEQUENCE_LENGTH * increment,
    end: start + (Math.min((index + 1) * MAX_SEQUENCE_LENGTH, valueCount) - 1) * increment,
  }));
}

/** Whether `node` is a command that may parse a brace range when it runs. */
function mayParseRange({ name, args }: Record<string, unknown>): boolean {
  const commandName = isObject(name) && Array.isArray(name.parts) ? name.parts[0]?.value : undefined;
  return (
    PARSING_BUILTINS.has(commandName) ||
    (DECLARATION_BUILTINS.has(commandName) && /\d\.\.-?\d|"Range"/.test(JSON.stringify(args)))
  );
}

/** Makes each brace range in the scripts that `bash` runs expand completely, or exceed the expansion limit. */
export function createBraceRangePlugin(bash: Bash): TransformPlugin {
  const limits: { maxBraceExpansionResults: number } = Reflect.get(bash, 'limits');
  function visitNode(node: unknown) {
    if (typeof node !== 'object' || node === null) return;
    Object.values(node).forEach(visitNode);
    if (!isObject(node)) return;
    if (node.type === 'BraceExpansion' && Array.isArray(node.items))
      node.items = node.items.flatMap((item) => splitRange(item, limits.maxBraceExpansionResults));
    // Each value counts twice towards the limit, so a range that this plugin cannot split exceeds it when truncated.
    if (mayParseRange(node)) limits.maxBraceExpansionResults = 2 * MAX_SEQUENCE_LENGTH - 1;
  }
  return {
    name: 'brace-range',
    transform({ ast }) {
      visitNode(ast);
      return { ast };
    },
  };
}

const sedCommand = defineCommand('sed', async (args, { fs, cwd, stdin, origCommand }) => {
  if (args.some((argument) => SED_D_COMMAND.test(argument))) {
    // An argument that is not a file is an option or a script.
    const texts = await Promise.all(
      args.map((path) => fs.readFile(fs.resolvePath(cwd, path)).catch(() => '')),
    );
    if (countLines([stdin, ...texts].join('')) > MAX_SEQUENCE_LENGTH)
      return createLimitError(`sed: the D command is limited to ${MAX_SEQUENCE_LENGTH} lines of input`);
  }
  return origCommand!(args);
});

/** Returns commands that wrap just-bash's own, for one command line. */
export function createGuardedCommands() {
  let hasRunYes = false;
  return [
    sedCommand,
    // One extra line lets `head` distinguish a request for all the lines from a request for more.
    defineCommand('yes', async (args, { origCommand }) => {
      const result = await origCommand!(args);
      hasRunYes = true;
      if (countLines(result.stdout) !== YES_LINE_COUNT) return result;
      return { ...result, stdout: result.stdout + result.stdout.slice(0, result.stdout.indexOf('\n') + 1) };
    }),
    defineCommand('head', async (args, { origCommand }) => {
      const result = await origCommand!(args);
      return hasRunYes && countLines(result.stdout) === YES_LINE_COUNT + 1
        ? createLimitError(`yes: output is limited to ${YES_LINE_COUNT} lines`)
        : result;
    }),
  ];
}
