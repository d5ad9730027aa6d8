import { decodeContent } from '../disk.ts';
import type { Engine, Process } from '../process.ts';
import type { Program } from './host-protocol.ts';
import { createLimitedRuntime } from './limits.ts';
import { runProgram } from './program.ts';
import { runTestFiles } from './test-command.ts';

export interface JavaScriptAssets {
  wasmModule: WebAssembly.Module;
  /** The bundle of `guest/main.ts`. */
  guestSource: string;
}

/** The version of Node that the engine's modules follow. */
const VERSION_OUTPUT = 'v26 (a subset of Node, on QuickJS)\n';
const INVALID_ARGUMENT_STATUS = 9;
const IGNORED_OPTION =
  /^--(experimental-|no-warnings|enable-source-maps|input-type=|test-reporter=|test-concurrency=)/;

/** Implements the `node` command. Each program gets a new WebAssembly instance, so none can affect another. */
export function createJavaScriptEngine(fetchAssets: () => Promise<JavaScriptAssets>): Engine {
  let assets: JavaScriptAssets | undefined;
  const load = async () => (assets ??= await fetchAssets());

  async function run(process: Process) {
    const { wasmModule, guestSource } = await load();
    const execute = async (program: Program) =>
      runProgram(await createLimitedRuntime(wasmModule), guestSource, process, program);

    const firstArgumentIndex = process.args.findIndex((argument) => !IGNORED_OPTION.test(argument));
    const [first = '-', ...args] = firstArgumentIndex === -1 ? [] : process.args.slice(firstArgumentIndex);
    if (first === '--test')
      return runTestFiles(
        process,
        args.filter((argument) => !IGNORED_OPTION.test(argument)),
        execute,
      );
    if (first === '-v' || first === '--version') {
      process.write('stdout', VERSION_OUTPUT);
      return 0;
    }
    let program: Program = { path: first, args };
    if (first === '-') program = { path: '[stdin]', source: decodeContent(process.stdin), args };
    else if (['-e', '--eval', '-p', '--print'].includes(first)) {
      const [source = '', ...scriptArgs] = args;
      const printsResult = first === '-p' || first === '--print';
      program = {
        path: '[eval]',
        source: printsResult ? `console.log(eval(${JSON.stringify(source)}))` : source,
        args: scriptArgs,
      };
    } else if (first.startsWith('-')) {
      process.write(
        'stderr',
        `node: ${first} is not available here. The options are --test, -e, -p and --version.\n`,
      );
      return INVALID_ARGUMENT_STATUS;
    }
    return (await execute(program)).exitCode;
  }

  return { load, run };
}
