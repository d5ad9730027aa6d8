import { createErrorResult, type Tool } from '../types/tool.ts';
import { normalizePath, resolvePath } from './arguments.ts';
import { DIRECTORY_ERROR, getErrorCode, NOT_DIRECTORY_ERROR } from './file-lookup.ts';

export const writeTool: Tool = {
  category: 'write',
  parameters: { path: 'string', content: 'string' },
  getLockPath: (args) => normalizePath(args.path),
  getBeat: () => 'act',
  execute(args, fileMap) {
    const path = normalizePath(args.path);
    const errorCode = getErrorCode(args.path, fileMap);
    if (errorCode === 'EISDIR')
      return createErrorResult(`${DIRECTORY_ERROR}open '${resolvePath(args.path)}'`);
    if (errorCode === 'ENOTDIR') {
      const directory = resolvePath(`${args.path}/..`);
      const isFile = fileMap.has(normalizePath(directory));
      return createErrorResult(
        `${isFile ? 'EEXIST: file already exists, ' : NOT_DIRECTORY_ERROR}mkdir '${directory}'`,
      );
    }
    const change = { path, before: fileMap.get(path) ?? null, after: String(args.content) };
    return { text: `Successfully wrote to ${args.path}`, isError: false, changes: [change] };
  },
};
