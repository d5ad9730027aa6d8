import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

export interface TemporaryDirectories {
  root: string;
  workspace: string;
  home: string;
  temp: string;
}

/** Variables that select an installed toolchain. */
const TOOLCHAIN_VARIABLE =
  /^((PYENV|RBENV|NODENV|GOENV|(ASDF|MISE)_\w+)_VERSION|RUSTUP_(TOOLCHAIN|AUTO_INSTALL)|GOROOT|GOTOOLCHAIN|JAVA_HOME|ASDF_DIR|VIRTUAL_ENV|CONDA_PREFIX|DEVELOPER_DIR|SDKROOT|LD_LIBRARY_PATH)$/;

/** Version managers locate their installations through `HOME` unless these variables are set. */
function findVersionManagers(): [name: string, directory: string][] {
  const home = homedir();
  const {
    XDG_DATA_HOME = join(home, '.local/share'),
    XDG_CONFIG_HOME = join(home, '.config'),
    XDG_CACHE_HOME = join(home, '.cache'),
  } = process.env;
  return Object.entries({
    PYENV_ROOT: join(home, '.pyenv'),
    RBENV_ROOT: join(home, '.rbenv'),
    NODENV_ROOT: join(home, '.nodenv'),
    GOENV_ROOT: join(home, '.goenv'),
    NVM_DIR: join(home, '.nvm'),
    VOLTA_HOME: join(home, '.volta'),
    RUSTUP_HOME: join(home, '.rustup'),
    ASDF_DATA_DIR: join(home, '.asdf'),
    MISE_DATA_DIR: join(XDG_DATA_HOME, 'mise'),
    MISE_CONFIG_DIR: join(XDG_CONFIG_HOME, 'mise'),
    COREPACK_HOME: join(XDG_CACHE_HOME, 'node/corepack'),
  }).flatMap(([name, defaultDirectory]) => {
    const directory = process.env[name] || defaultDirectory;
    return existsSync(directory) ? [[name, directory]] : [];
  });
}

/** The inherited variables that toolchains need in order to start under another `HOME`. */
export const getToolchainVariables = (): Record<string, string | undefined> =>
  Object.fromEntries([
    ...Object.entries(process.env).filter(([name]) => TOOLCHAIN_VARIABLE.test(name)),
    ...findVersionManagers(),
  ]);

/** The first Python 3 on PATH that has pytest, or else the first Python 3. */
function findPython(): { executable: string; userBase: string } | undefined {
  const candidates = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((directory) => ['python3', 'python'].map((name) => join(directory, name)));
  for (const modules of ['site, sys, pytest', 'site, sys']) {
    for (const python of candidates) {
      const script = `import ${modules}; assert sys.version_info[0] == 3; print(sys.executable); print(site.getuserbase())`;
      const { status, stdout } = spawnSync(python, ['-B', '-c', script], { encoding: 'utf8' });
      if (status !== 0) continue;
      const [executable = '', userBase = ''] = stdout.split('\n');
      return { executable, userBase };
    }
  }
}

const quoteForShell = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;

/** Makes `python`, `python3` and `pytest` use one interpreter, with its `pip install --user` packages. */
function writePythonShims(binDirectory: string) {
  mkdirSync(binDirectory);
  const python = findPython();
  if (!python) return;
  const command = `PYTHONUSERBASE=${quoteForShell(python.userBase)} exec ${quoteForShell(python.executable)}`;
  for (const [name, args] of Object.entries({ python: '', python3: '', pytest: '-m pytest' }))
    writeFileSync(join(binDirectory, name), `#!/bin/sh\n${command} ${args} "$@"\n`, { mode: 0o755 });
}

/** Creates a home directory that contains only the global version selection of asdf and mise. */
export function createHomeDirectory(directory: string) {
  mkdirSync(directory, { recursive: true });
  const versionsFile = join(homedir(), '.tool-versions');
  if (existsSync(versionsFile)) copyFileSync(versionsFile, join(directory, '.tool-versions'));
}

/** The environment of a command. `passedVariables` cannot override the home and temp directories. */
export function createEnvironment(
  { root, home, temp }: TemporaryDirectories,
  passedVariables: Record<string, string>,
): Record<string, string | undefined> {
  const binDirectory = join(root, 'bin');
  writePythonShims(binDirectory);
  return {
    ...getToolchainVariables(),
    USER: 'user',
    LOGNAME: 'user',
    COLUMNS: '64',
    LC_ALL: 'C.UTF-8',
    NO_COLOR: '1',
    TZ: 'UTC',
    PYTHONDONTWRITEBYTECODE: '1',
    PYTHONHASHSEED: '0',
    PYTHONUNBUFFERED: '1',
    PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1',
    PYTEST_ADDOPTS: '-p no:cacheprovider',
    NODE_DISABLE_COMPILE_CACHE: '1',
    npm_config_update_notifier: 'false',
    // Content-addressed caches are shared between commands. `-count=1` disables Go's cache of test results.
    npm_config_cache: join(root, 'cache/npm'),
    GOCACHE: join(root, 'cache/go-build'),
    GOMODCACHE: join(root, 'cache/go-mod'),
    GOFLAGS: '-count=1 -modcacherw',
    ...passedVariables,
    PATH: [binDirectory, process.env.PATH].join(delimiter),
    HOME: home,
    XDG_CACHE_HOME: join(home, '.cache'),
    XDG_CONFIG_HOME: join(home, '.config'),
    XDG_DATA_HOME: join(home, '.local/share'),
    XDG_STATE_HOME: join(home, '.local/state'),
    XDG_RUNTIME_DIR: temp,
    TMPDIR: temp,
    TMP: temp,
    TEMP: temp,
  };
}
