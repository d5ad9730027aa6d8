/** What well-known programs do, judged by their arguments. `command-classification.ts` is the only importer. */

export type ProgramEffect =
  /** `readPaths` are the file operands whose contents the program prints. */
  | { kind: 'inspect'; readPaths?: string[] }
  /** `mayWrite` is set for a check that also rewrites sources, such as `eslint --fix`. */
  | { kind: 'check'; mayWrite: boolean }
  | { kind: 'write' }
  /** The program runs another program, or a shell script. */
  | { kind: 'exec'; argv: string[] }
  | { kind: 'script'; text: string };

const INSPECT: ProgramEffect = { kind: 'inspect' };
const WRITE: ProgramEffect = { kind: 'write' };

const createWordSet = (words: string) => new Set(words.trim().split(/\s+/));

const INSPECTION_PROGRAMS = createWordSet(`ls ll tree pwd cd pushd popd echo printf wc stat file du df which
  whereis type whoami id uname hostname date ps lsof printenv basename dirname realpath readlink test [ true false
  : exit set export unset read sleep seq tr cmp comm md5sum sha1sum sha256sum man`);
const CHECK_PROGRAMS = createWordSet(`pytest py.test unittest doctest nose2 tox nox mypy pyright basedpyright
  pylint flake8 pyflakes pycodestyle bandit py_compile compileall jest vitest mocha ava tap jasmine tsc tsgo vue-tsc
  svelte-check eslint oxlint stylelint markdownlint webpack staticcheck golangci-lint gotestsum rspec rubocop phpunit
  pest phpstan psalm ctest shellcheck bats hadolint yamllint actionlint ktlint swiftlint gcc g++ cc clang clang++
  clang-tidy javac rustc`);
/** A formatter is a check only with one of `FORMAT_CHECK_OPTIONS`. */
const FORMATTERS = createWordSet('prettier black isort gofmt rustfmt clang-format shfmt oxfmt');
const FORMAT_CHECK_OPTIONS = createWordSet('--check --check-only --list-different --dry-run --diff -l');
const FIX_OPTIONS = createWordSet('--fix --write --apply --autocorrect --update --updateSnapshot');
const HELP_OPTIONS = createWordSet('--version --help');
const LIST_OPTIONS = createWordSet('--collect-only --co --listTests --list --showConfig --print-config');

/** Programs whose first operand is a subcommand or a script name. */
const SUBCOMMAND_PROGRAMS =
  createWordSet(`npm pnpm yarn bun deno uv poetry pdm pipenv hatch pipx conda bundle pip
  composer cargo go dotnet swift mix zig dart flutter bazel stack cabal rails ruff biome ty playwright cypress next
  vite astro ng nx turbo django-admin manage.py setup.py artisan terraform`);
/** Programs for which every operand is a target. */
const BUILD_PROGRAMS = createWordSet('make gmake ninja just task rake mvn mvnw gradle gradlew sbt');
const QUERY_SUBCOMMANDS = createWordSet('ls list show view info why outdated freeze tree version help doc');
const GIT_QUERIES =
  createWordSet(`status log diff show blame grep ls-files ls-tree rev-parse rev-list describe
  shortlog cat-file merge-base check-ignore`);
const GIT_LISTING_SUBCOMMANDS = createWordSet('branch tag remote');
const SHELLS = createWordSet('sh bash zsh dash');
const INTERPRETERS = createWordSet('python py pypy node tsx ts-node ruby php perl');

const CHECK_WORDS = createWordSet(`test tests unittest spec e2e lint check checks typecheck tsc build compile
  verify validate vet clippy nextest analyze`);
const MUTATION_WORDS = createWordSet(
  'clean fix setup install generate gen update create seed deploy publish',
);

/** For each program, the options that consume the next argument. */
const VALUE_OPTIONS = new Map(
  Object.entries({
    timeout: '-s -k --signal --kill-after',
    env: '-u -C --unset --chdir',
    sudo: '-u -g',
    nice: '-n',
    xargs: '-n -I -P -L -d -a -s',
    'npx bunx pnpx': '-p --package',
    'npm pnpm yarn bun': '--prefix --workspace --filter -F -C --dir --cwd --package',
    'uv uvx poetry pdm pipx conda':
      '--with --from --python -p --project --directory --group --extra --package --env-file -C -n --name',
    'make gmake ninja': '-C -f --directory --file',
    'mvn mvnw gradle gradlew': '-f -p -pl -x -P',
    git: '-C -c --git-dir --work-tree',
    'python py pypy coverage': '-W -X --source --rcfile',
    'node tsx ts-node': '-r --require --import --loader',
    'sh bash zsh dash': '-o -eo -euo -O',
    'head tail': '-n -c --lines --bytes',
    'grep egrep fgrep': '-e -f -m -A -B -C --include --exclude --exclude-dir',
    rg: '-e -f -m -A -B -C -g -t -T --glob --type',
    sed: '-e -f',
    awk: '-F -v -f',
    cut: '-d -f -c -b',
    sort: '-k -t -o',
    nl: '-b -w -s',
  }).flatMap(([programs, options]) =>
    programs.split(' ').map((name) => [name, createWordSet(options)] as const),
  ),
);
/** Programs that run the command that follows their options. */
const WRAPPERS = createWordSet(
  'env sudo time nice nohup command exec xargs cross-env xvfb-run npx bunx pnpx uvx c8 nyc',
);
const PRINTING_PROGRAMS = createWordSet('cat tac nl head tail less more bat cut sort diff od xxd');
/** Their first operand is a pattern or a program, unless `-e` or `-f` supplies it. */
const FILTER_PROGRAMS = createWordSet('grep egrep fgrep rg sed awk jq');

/** Returns the indexes of the arguments that are neither options nor option values. */
function findOperandIndexes(program: string, args: string[]): number[] {
  const indexes: number[] = [];
  const valueOptions = VALUE_OPTIONS.get(program);
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? '';
    if (arg[0] !== '-' && arg[0] !== '+') indexes.push(index);
    else if (valueOptions?.has(arg)) index++;
  }
  return indexes;
}

const getOperands = (program: string, args: string[]) =>
  findOperandIndexes(program, args).map((index) => args[index] ?? '');

const sliceFromOperand = (program: string, args: string[]) =>
  args.slice(findOperandIndexes(program, args)[0] ?? args.length);

const hasWord = (words: string[], wordSet: Set<string>) => words.some((word) => wordSet.has(word));
/** The first test avoids hashing an operand, which can be long. */
const hasOption = (args: string[], options: Set<string>) =>
  args.some((arg) => arg[0] === '-' && options.has(arg));
const splitName = (name: string) => name.toLowerCase().split(/[-_:.]/);

/** Whether a script, target or file name denotes a check: `test:unit` and `run_tests.sh` do, `clean-build` does not. */
function isCheckName(name: string): boolean {
  if (/^test_.*\.py$|[._](test|spec)\.\w+$/.test(name)) return true;
  const words = splitName(name);
  return hasWord(words, CHECK_WORDS) && !hasWord(words, MUTATION_WORDS);
}

const createCheck = (args: string[]): ProgramEffect =>
  hasOption(args, LIST_OPTIONS) ? INSPECT : { kind: 'check', mayWrite: hasOption(args, FIX_OPTIONS) };

const getFormatterEffect = (args: string[]) =>
  hasOption(args, FORMAT_CHECK_OPTIONS) && !args.includes('-w') ? createCheck(args) : WRITE;

function getSubcommandEffect(program: string, args: string[]): ProgramEffect {
  const [subcommand = '', ...rest] = sliceFromOperand(program, args);
  const isNodePackageManager = ['npm', 'pnpm', 'yarn', 'bun'].includes(program);
  if (program === 'yarn' && subcommand === 'workspace')
    return { kind: 'exec', argv: [program, ...rest.slice(1)] };
  if (['run', 'run-script', 'exec', 'dlx', 'x'].includes(subcommand)) {
    // These run the project's own executable, and pass it the remaining arguments.
    if (['cargo', 'go', 'dotnet', 'swift'].includes(program)) return WRITE;
    const argv = sliceFromOperand(program, rest);
    // As a script name, `test` is not the shell builtin.
    return program === 'cypress' || argv[0] === 'test' ? createCheck(rest) : { kind: 'exec', argv };
  }
  if (['fmt', 'format'].includes(subcommand)) return getFormatterEffect(rest);
  if (QUERY_SUBCOMMANDS.has(subcommand) && (subcommand !== 'version' || rest.length === 0)) return INSPECT;
  if (isCheckName(subcommand) || (subcommand === 't' && isNodePackageManager)) return createCheck(rest);
  // Unlike npm, the others run a local executable without `exec`.
  const isKnownExecutable = [CHECK_PROGRAMS, FORMATTERS, SUBCOMMAND_PROGRAMS].some((names) =>
    names.has(subcommand),
  );
  return isNodePackageManager && isKnownExecutable ? { kind: 'exec', argv: [subcommand, ...rest] } : WRITE;
}

function getBuildEffect(program: string, args: string[]): ProgramEffect {
  const targets = getOperands(program, args).filter((operand) => !/=|^\d+$/.test(operand));
  const isCheck = targets.some(
    (target) => isCheckName(target) || ['all', 'package', 'assemble'].includes(target),
  );
  return isCheck || (targets.length === 0 && /make|ninja/.test(program)) ? createCheck(args) : WRITE;
}

function getInterpreterEffect(program: string, args: string[]): ProgramEffect {
  const argv = sliceFromOperand(program, args);
  const options = args.slice(0, args.length - argv.length);
  if (SHELLS.has(program)) {
    if (options.some((option) => /^-[a-z]+$/.test(option) && option.includes('c')))
      return { kind: 'script', text: argv[0] ?? '' };
    if (options.includes('-n')) return createCheck([]);
  } else if (program.startsWith('py')) {
    if (options.includes('-c')) return WRITE;
  } else {
    if (
      options.some(
        (option) =>
          /^(-[a-z]*e|-p|-r|--eval|--print)$/.test(option) && !VALUE_OPTIONS.get(program)?.has(option),
      )
    )
      return WRITE;
    if (options.some((option) => ['--test', '--check', '-c'].includes(option))) return createCheck([]);
  }
  // `argv` starts with a script's path or, after `-m` or `--run`, with a module or script name.
  const [script, ...scriptArgs] = argv;
  return script ? { kind: 'exec', argv: [`./${script}`, ...scriptArgs] } : WRITE;
}

function getFilterEffect(program: string, args: string[]): ProgramEffect {
  if (program === 'sed' && args.some((arg) => /^(-[nErsuz]*i|--in-place)/.test(arg))) return WRITE;
  if (program === 'awk' && args.includes('inplace')) return WRITE;
  const printsNoContent = (arg: string) =>
    /^--(count|quiet|files)/.test(arg) || (/^-[a-zA-Z]+$/.test(arg) && /[clLq]/.test(arg));
  if (/grep|rg/.test(program) && args.some(printsNoContent)) return INSPECT;
  const hasPatternOption = program !== 'jq' && (args.includes('-e') || args.includes('-f'));
  return { kind: 'inspect', readPaths: getOperands(program, args).slice(hasPatternOption ? 0 : 1) };
}

function getFindEffect(args: string[]): ProgramEffect {
  if (args.includes('-delete')) return WRITE;
  const execIndex = args.findIndex((arg) => ['-exec', '-execdir', '-x', '--exec'].includes(arg));
  if (execIndex === -1) return INSPECT;
  return { kind: 'exec', argv: args.slice(execIndex + 1).filter((arg) => !['{}', ';', '+'].includes(arg)) };
}

function getGitEffect(args: string[]): ProgramEffect {
  const [subcommand = '', operand] = getOperands('git', args);
  const isListing = GIT_LISTING_SUBCOMMANDS.has(subcommand)
    ? operand === undefined
    : ['stash', 'worktree'].includes(subcommand) && (operand === 'list' || operand === 'show');
  return GIT_QUERIES.has(subcommand) || isListing ? INSPECT : WRITE;
}

/** Removes the directory and the version from `path`, as in `bin/python3.15` or `vitest@latest`. */
function getProgramName(path: string): string {
  if (!/[/@\d.]/.test(path)) return path;
  return path
    .slice(path.lastIndexOf('/') + 1)
    .replace(/(.)@[^@]*$/, '$1')
    .replace(/^(python|pypy|pip)[\d.]+$/, '$1');
}

/** Returns the effect of one simple command. An unknown program is assumed to write, unless its name denotes a check. */
export function getProgramEffect(commandArgv: string[]): ProgramEffect {
  const [path, args] = [commandArgv[0] ?? '', commandArgv.slice(1)];
  const program = getProgramName(path);
  if (program === 'command' && /^-[vV]$/.test(args[0] ?? '')) return INSPECT;
  if (program === 'timeout') return { kind: 'exec', argv: sliceFromOperand(program, args).slice(1) };
  if (WRAPPERS.has(program)) {
    const argv = sliceFromOperand(program, args);
    const commandIndex = argv.findIndex((arg) => !/^\w+=/.test(arg));
    return commandIndex === -1 ? INSPECT : { kind: 'exec', argv: argv.slice(commandIndex) };
  }
  if (program === 'eval') return { kind: 'script', text: args.join(' ') };
  const isVersionOption = args.length === 1 && /^-(V|h|version)$/.test(args[0] ?? '');
  // `-v` means "verbose" to most test runners.
  const isShortVersionOption =
    args.length === 1 &&
    args[0] === '-v' &&
    /^(node|npm|pnpm|yarn|bun|ruby|php|perl|tsc|eslint|make|gcc)$/.test(program);
  if (hasOption(args, HELP_OPTIONS) || isVersionOption || isShortVersionOption) return INSPECT;
  if (SHELLS.has(program) || INTERPRETERS.has(program)) return getInterpreterEffect(program, args);
  if (program === 'coverage')
    return args[0] === 'run' ? getInterpreterEffect('python', args.slice(1)) : INSPECT;
  if (program === 'git') return getGitEffect(args);
  if (program === 'find' || program === 'fd') return getFindEffect(args);
  if (program === 'cmake') return args.includes('--build') ? createCheck(args) : WRITE;
  if (program === 'tee') return getOperands(program, args).every(isDevicePath) ? INSPECT : WRITE;
  if (program === 'uniq') return getOperands(program, args).length > 1 ? WRITE : INSPECT;
  if (program === 'sort' && args.includes('-o')) return WRITE;
  if (FILTER_PROGRAMS.has(program)) return getFilterEffect(program, args);
  if (PRINTING_PROGRAMS.has(program)) return { kind: 'inspect', readPaths: getOperands(program, args) };
  if (SUBCOMMAND_PROGRAMS.has(program)) return getSubcommandEffect(program, args);
  if (BUILD_PROGRAMS.has(program)) return getBuildEffect(program, args);
  if (FORMATTERS.has(program)) return getFormatterEffect(args);
  if (CHECK_PROGRAMS.has(program)) return args.includes('--init') ? WRITE : createCheck(args);
  if (INSPECTION_PROGRAMS.has(path) || (INSPECTION_PROGRAMS.has(program) && /^(\/usr)?\/bin\//.test(path)))
    return INSPECT;
  return isCheckName(program) ? createCheck(args) : WRITE;
}

/** Output that is sent to such a path changes no file. */
export const isDevicePath = (path: string) => /^\/dev\/(null|stdout|stderr|tty|fd\/\d+)$/.test(path);
