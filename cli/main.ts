import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import { UserError } from '#compiler/diagnostics/diagnostics.ts';
import manifest from '../package.json' with { type: 'json' };

const createIntegerParser = (min: number, max: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new InvalidArgumentError(`Expected an integer from ${min} to ${max}.`);
};

function parseTurnRange(text: string) {
  const [, first, last = first] = /^\s*(\d+)\s*(?:[-–]\s*(\d+)\s*)?$/.exec(text) ?? [];
  if (Number(first) >= 1 && Number(last) >= Number(first))
    return { first: Number(first), last: Number(last) };
  throw new InvalidArgumentError('Expected a turn number or an ascending range, such as 12 or 12-18.');
}

function parseBasePath(text: string): string {
  const parts = text.split('/').filter(Boolean);
  if (parts.every((part) => /^(?!\.+$)[\w.~-]+$/.test(part))) return parts.map((part) => `/${part}`).join('');
  throw new InvalidArgumentError('Give a path such as /my-course, in letters, digits, ".", "-" and "_".');
}

function parseUrl(text: string): string {
  if (/^https?:\/\//.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError('Give a full address, such as https://example.org.');
}

const createDirectoryArgument = (fallback = 'the current directory') =>
  new Argument('[directory]', `the course (default: ${fallback})`);
const createPortOption = () =>
  new Option('--port <number>', 'the port, on 127.0.0.1')
    .env('PORT')
    .default(3000)
    .argParser(createIntegerParser(0, 65535));
const createBasePathOption = () =>
  new Option('--base-path <path>', 'where the site sits on its host, such as /my-course').argParser(
    parseBasePath,
  );

const program = new Command('turn-by-turn')
  .description("Write, check and publish a course on how a coding agent's loop works.")
  .version(manifest.version)
  .showHelpAfterError('(add --help for usage)')
  .addHelpText(
    'after',
    '\nExit status: 0 on success, 1 if the course or the request has a problem, 2 for a wrong command line.',
  )
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2));

// Each command's module is imported only when the command runs.
program
  .command('init')
  .description('start a small course of your own')
  .addArgument(createDirectoryArgument())
  .action(async (directoryArgument) =>
    (await import('./commands/init.ts')).runInitCommand(directoryArgument),
  );

program
  .command('new')
  .description('add a lesson, a run, an exercise or a level')
  .addArgument(new Argument('<kind>', 'what to add').choices(['lesson', 'run', 'exercise', 'level']))
  .argument('<name>', 'its title, such as "Reading a diff"; "module/title" puts a lesson in a module')
  .addArgument(createDirectoryArgument())
  .action(async (kind, name, directoryArgument) =>
    (await import('./commands/new.ts')).runNewCommand(kind, name, directoryArgument),
  );

program
  .command('dev')
  .description('preview a course, drafts included, and update the page at each save')
  .addArgument(createDirectoryArgument())
  .addOption(createPortOption())
  .action(async (directoryArgument, options) =>
    (await import('./commands/dev.ts')).runDevCommand(directoryArgument, options),
  );

program
  .command('check')
  .description('list every problem in a course')
  .addArgument(createDirectoryArgument())
  .option('--json', 'print the problems as JSON')
  .action(async (directoryArgument, options) =>
    (await import('./commands/check.ts')).runCheckCommand(directoryArgument, options),
  );

program
  .command('ids')
  .description('list the ids under which answers, exercises and goals are saved')
  .addArgument(createDirectoryArgument())
  .action(async (directoryArgument) => (await import('./commands/ids.ts')).printIds(directoryArgument));

program
  .command('strings')
  .description("add a language's untranslated interface strings to its course file, ready to edit")
  .argument('<language>', 'a language tag, such as de or pt-BR')
  .addArgument(createDirectoryArgument())
  .action(async (language, directoryArgument) =>
    (await import('./commands/strings.ts')).runStringsCommand(language, directoryArgument),
  );

program
  .command('verify')
  .description("run the authored runs' commands for real, and check each recorded result")
  .addArgument(createDirectoryArgument())
  .option('--update', 'record the real results in the run files')
  .option('--timeout <seconds>', 'the time limit on each command', createIntegerParser(1, 86_400), 60)
  .action(async (directoryArgument, options) =>
    (await import('./commands/verify.ts')).runVerifyCommand(directoryArgument, options),
  );

program
  .command('build')
  .description('write the course as a static site')
  .addArgument(createDirectoryArgument())
  .option('--out <dir>', 'where the site goes', 'out')
  .addOption(createBasePathOption())
  .option('--url <address>', "the site's address, for the sitemap (default: url in course.yaml)", parseUrl)
  .addOption(
    new Option('--scorm <file.zip>', 'write a SCORM 1.2 package for an LMS instead').conflicts([
      'out',
      'basePath',
      'url',
    ]),
  )
  .action(async (directoryArgument, options) =>
    (await import('./commands/build.ts')).runBuildCommand(directoryArgument, options),
  );

program
  .command('start')
  .description('build a course and serve it, or serve a directory that build wrote')
  .addArgument(createDirectoryArgument('Turn by Turn itself'))
  .addOption(createPortOption())
  .addOption(createBasePathOption())
  .action(async (directoryArgument, options) =>
    (await import('./commands/start.ts')).runStartCommand(directoryArgument, options),
  );

program
  .command('provider')
  .description("serve a run's script through the OpenAI and Anthropic APIs")
  .argument('<run>', 'the name of a file in runs/')
  .addArgument(createDirectoryArgument('the current directory if it has runs/, else Turn by Turn itself'))
  .addOption(createPortOption())
  .option('--context-window <tokens>', 'reject a longer request as an overflow', createIntegerParser(1, 1e9))
  .action(async (runName, directoryArgument, options) =>
    (await import('./commands/provider.ts')).runProviderCommand(runName, directoryArgument, options),
  );

program
  .command('import')
  .description("turn a run in an agent's log into a run file, with credentials and personal data masked")
  .argument('<log>', 'a log file, which is only read')
  .addArgument(createDirectoryArgument())
  .option('--list', "list the log's branches and runs, and write nothing")
  .option('--list-turns', "list the run's turns, and write nothing")
  .option(
    '--run <number>',
    'which run (default: the last one that makes a call)',
    createIntegerParser(1, 1e9),
  )
  .option('--branch <number>', 'which branch (default: 1, the active one)', createIntegerParser(1, 1e9))
  .option('--turns <range>', 'only these turns, such as 12-18, numbered as in --list-turns', parseTurnRange)
  .option(
    '--max-lines <number>',
    'the lines to keep of a long output or argument',
    createIntegerParser(4, 1e9),
    20,
  )
  .option('--no-trim', 'keep every output and argument whole')
  .option('--name <name>', "the run's name (default: from its prompt)")
  .option('--no-mask', 'leave credentials and personal data as they are')
  .action(async (log, directoryArgument, options) =>
    (await import('./commands/import.ts')).runImportCommand(log, directoryArgument, options),
  );

program
  .command('analyze')
  .description("report where the tokens of an agent's log went, and what to change")
  .argument('<log>', 'a log file, or a directory of logs to rank; they are only read')
  .option('--json', 'print the findings as JSON')
  .option('--branch <number>', 'which branch (default: 1, the active one)', createIntegerParser(1, 1e9))
  .action(async (log, options) => (await import('./commands/analyze.ts')).runAnalyzeCommand(log, options));

program
  .command('report')
  .description("summarize a class's exported progress as an HTML page and a CSV file")
  .argument('<files...>', 'exported progress files, or directories of them, which are only read')
  .option('--course <dir>', 'the course (default: the current directory)')
  .option('--out <dir>', 'where report.html and report.csv go', 'class-report')
  .action(async (paths, options) => (await import('./commands/report.ts')).runReportCommand(paths, options));

program
  .command('schemas')
  .description("write the JSON Schemas for a course's YAML files again, as after an upgrade")
  .addArgument(createDirectoryArgument())
  .action(async (directoryArgument) =>
    (await import('./commands/schemas.ts')).runSchemasCommand(directoryArgument),
  );

// A reader such as `head` may close the pipe early.
process.stdout.on('error', () => process.exit());

try {
  await program.parseAsync();
} catch (error) {
  const isSystemError = error instanceof Error && 'syscall' in error;
  if (!(error instanceof UserError) && !isSystemError) throw error;
  console.error(`error: ${error.message}`);
  process.exit(1);
}
