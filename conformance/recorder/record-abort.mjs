// Aborts one of Pi's real tools in a temporary directory. The tool's `operations` option wraps the real file system
// calls, so that the abort occurs at a defined point of the execution and not after a delay.
import * as fs from 'node:fs/promises';
import {
  createBashTool,
  createEditTool,
  createLocalBashOperations,
  createReadTool,
  createWriteTool,
} from '@earendil-works/pi-coding-agent';
import { executeTool, recordTool } from './record-tool.mjs';

const TOOL_FACTORIES = {
  bash: createBashTool,
  edit: createEditTool,
  read: createReadTool,
  write: createWriteTool,
};

function createOperations(abortPoint, controller) {
  const abortAt = (point) => point === abortPoint && controller.abort();
  const wrapOperation =
    (name, operation) =>
    (...args) => {
      const promise = operation(...args);
      abortAt(name);
      return promise;
    };
  const shell = createLocalBashOperations();
  return {
    access: wrapOperation('access', fs.access),
    mkdir: wrapOperation('mkdir', (path) => fs.mkdir(path, { recursive: true })),
    readFile: wrapOperation('readFile', fs.readFile),
    writeFile: wrapOperation('writeFile', fs.writeFile),
    exec: (command, directory, options) =>
      shell.exec(command, directory, {
        ...options,
        onData(data) {
          options.onData(data);
          abortAt('output');
        },
      }),
  };
}

export const recordAbort = (input) =>
  recordTool(input, (workspace, toolName, args) => {
    const controller = new AbortController();
    if (input.abortPoint === 'beforeStart') controller.abort();
    const operations = createOperations(input.abortPoint, controller);
    return executeTool(TOOL_FACTORIES[toolName](workspace, { operations }), args, controller.signal);
  });
