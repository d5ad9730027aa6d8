import { join } from 'node:path';

/** The tests' Python virtual environment, which `python.mjs` creates. */
export const VENV_DIRECTORY = join(import.meta.dirname, '../.venv');
export const VENV_BIN_DIRECTORY = join(VENV_DIRECTORY, 'bin');
export const VENV_PYTHON_PATH = join(VENV_BIN_DIRECTORY, 'python3');
