// Creates the tests' virtual environment, unless it is up to date with the requirements files.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findExecutables } from './executables.mjs';
import { VENV_DIRECTORY, VENV_PYTHON_PATH } from './venv.mjs';

const REQUIREMENTS_PATHS = [
  'requirements.txt',
  '../lib/loop-project/scenario-tests/python/requirements.txt',
].map((path) => join(import.meta.dirname, path));
const INSTALLED_STATE_PATH = join(VENV_DIRECTORY, '.installed-from');
const pythonVersion = readFileSync(join(import.meta.dirname, '../.python-version'), 'utf8').trim();
const requirements = REQUIREMENTS_PATHS.map((path) => readFileSync(path, 'utf8')).join('');

/** @param {string} executablePath */
function hasRequiredVersion(executablePath) {
  const { stdout } = spawnSync(executablePath, ['--version'], { encoding: 'utf8' });
  return stdout?.startsWith(`Python ${pythonVersion}.`);
}

/**
 * Exits the process if the interpreter fails.
 * @param {string} executablePath
 * @param {string[]} args
 */
function runPython(executablePath, args) {
  if (spawnSync(executablePath, args, { stdio: 'inherit' }).status === 0) return;
  console.error(`Could not create the virtual environment: "${executablePath} ${args.join(' ')}" failed.`);
  process.exit(1);
}

const isUpToDate =
  existsSync(INSTALLED_STATE_PATH) &&
  readFileSync(INSTALLED_STATE_PATH, 'utf8') === requirements &&
  hasRequiredVersion(VENV_PYTHON_PATH);

if (!isUpToDate) {
  const pythonPath = findExecutables([`python${pythonVersion}`, 'python3'])
    .filter((path) => !path.startsWith(VENV_DIRECTORY))
    .find(hasRequiredVersion);
  if (!pythonPath) {
    console.error(
      `The tests need Python ${pythonVersion} (see .python-version). ` +
        `Install it, and put it on PATH as python3 or python${pythonVersion}.`,
    );
    process.exit(1);
  }
  console.error('Installing Python packages into .venv…');
  runPython(pythonPath, ['-m', 'venv', '--clear', VENV_DIRECTORY]);
  const pipOptions = [
    '--quiet',
    '--disable-pip-version-check',
    ...REQUIREMENTS_PATHS.flatMap((path) => ['--requirement', path]),
  ];
  runPython(VENV_PYTHON_PATH, ['-m', 'pip', 'install', ...pipOptions]);
  writeFileSync(INSTALLED_STATE_PATH, requirements);
}
