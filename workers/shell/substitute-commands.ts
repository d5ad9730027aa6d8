import { defineCommand } from 'just-bash/browser';
import { isObject, tryParseJson } from '#lib/json.ts';

const COMMAND_NOT_FOUND_STATUS = 127;
const NO_PACKAGES = 'Packages cannot be installed here. Use the standard library.';
const NO_NETWORK = 'This shell has no network access.';
const NO_EDITOR = 'Use the edit tool, or sed -i.';
const USE_NODE_TEST = 'Run the tests with: node --test';
const USE_NODE = 'Run TypeScript directly with: node file.ts';

const ALTERNATIVES = {
  git: 'The workspace is not a repository. To compare versions, copy a file to /tmp and use diff -u.',
  pytest: 'Run the tests with: python -m unittest',
  pip: NO_PACKAGES,
  pip3: NO_PACKAGES,
  uv: NO_PACKAGES,
  npx: `${NO_PACKAGES} ${USE_NODE_TEST}`,
  pnpm: 'Use npm test or npm run.',
  yarn: 'Use npm test or npm run.',
  jest: USE_NODE_TEST,
  vitest: USE_NODE_TEST,
  tsc: USE_NODE,
  tsx: USE_NODE,
  curl: NO_NETWORK,
  wget: NO_NETWORK,
  vi: NO_EDITOR,
  vim: NO_EDITOR,
  nano: NO_EDITOR,
  less: 'Use cat, head or the read tool.',
  make: 'Run the commands of its recipe directly.',
};

const createFailure = (message: string, exitCode: number) => ({
  stdout: '',
  stderr: `${message}\n`,
  exitCode,
});

/** Common commands that this shell lacks. Each says what to use instead. */
export const unavailableCommands = Object.entries(ALTERNATIVES).map(([name, alternative]) =>
  defineCommand(name, async () =>
    createFailure(`bash: ${name}: command not found. ${alternative}`, COMMAND_NOT_FOUND_STATUS),
  ),
);

/** Supports `npm test`, `npm start` and `npm run`. Without a `test` script, `npm test` runs `node --test`. */
export const npmCommand = defineCommand(
  'npm',
  async ([subcommand = '', ...args], { fs, cwd, exec, exportedEnv }) => {
    const scriptName = { t: 'test', test: 'test', start: 'start', run: args[0], 'run-script': args[0] }[
      subcommand
    ];
    if (typeof scriptName !== 'string' || !exec)
      return createFailure(`npm: only "npm test" and "npm run NAME" are available. ${NO_PACKAGES}`, 1);

    let directory = cwd;
    while (directory && !(await fs.exists(`${directory}/package.json`)))
      directory = directory.slice(0, directory.lastIndexOf('/'));
    const manifest = directory ? tryParseJson(await fs.readFile(`${directory}/package.json`)) : {};
    if (!isObject(manifest))
      return createFailure(`npm error ${directory}/package.json is not a JSON object.`, 1);
    const scripts: Record<string, unknown> = {
      test: 'node --test',
      ...(isObject(manifest.scripts) && manifest.scripts),
    };
    const script = scripts[scriptName];
    if (typeof script !== 'string') return createFailure(`npm error Missing script: "${scriptName}"`, 1);

    const separatorIndex = args.indexOf('--');
    const scriptArgs = separatorIndex === -1 ? [] : args.slice(separatorIndex + 1);
    const quotedArgs = scriptArgs.map((argument) => `'${argument.replaceAll("'", "'\\''")}'`);
    return exec([script, ...quotedArgs].join(' '), { cwd: directory || cwd, env: exportedEnv });
  },
);
