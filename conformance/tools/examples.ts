import type { ToolInput } from './format.ts';
import { FILES } from './inputs.ts';

const createInput = (
  tool: string,
  args: ToolInput['args'],
  files: ToolInput['files'] = FILES,
): ToolInput => ({ files, tool, args });
const createReadInput = (content: string) => createInput('read', { path: 'f' }, { f: content });
const createEditInput = (content: string, ...pairs: [string, string][]) =>
  createInput(
    'edit',
    { path: 'f', edits: pairs.map(([oldText, newText]) => ({ oldText, newText })) },
    { f: content },
  );
const createBashInput = (command: string, timeout?: unknown) => createInput('bash', { command, timeout });
const createCatInput = (content: string) => createInput('bash', { command: 'cat f' }, { f: content });

/** Hand-picked inputs, by name. */
export const EXAMPLE_INPUTS: Record<string, ToolInput> = {
  'read an absolute path': createInput('read', { path: '/work/a.py' }),
  'read a directory': createInput('read', { path: 'src' }),
  'read a name with a typographic apostrophe': createInput('read', { path: "l'été.txt" }),
  'read an empty file': createReadInput(''),
  'read exactly 2,000 lines': createReadInput('x\n'.repeat(2000)),
  'read 2,001 lines': createReadInput('x\n'.repeat(2001)),
  'read over 50 KB': createReadInput(`${'x'.repeat(99)}\n`.repeat(600)),
  'read a line over 50 KB': createReadInput('x'.repeat(60_000)),
  'read a line over 1 MB': createReadInput('x'.repeat(1_200_000)),
  'write an absolute path': createInput('write', { path: '/work/new/c.py', content: 'c' }),
  'write onto a directory': createInput('write', { path: 'src', content: 'c' }),
  'write onto an empty directory': createInput('write', { path: 'empty', content: 'c' }),
  'write below a file': createInput('write', { path: 'a.py/c', content: 'c' }),
  'edit CRLF text with LF arguments': createEditInput('a\r\nb\r\nc\r\n', ['a\nb', 'x\ny\nz']),
  'edit mixed line endings': createEditInput('a\r\nb\nc', ['a', '1\n2'], ['c', '3\n4']),
  'edit after a BOM': createEditInput('\uFEFFa\n', ['a', 'b']),
  'edit despite trailing spaces': createEditInput('a  \nb\nc  \n', ['a\nb', 'x']),
  'edit despite typographic quotes': createEditInput('“a” – b\n‘c’\n', ['"a"', 'x'], ['b', 'y']),
  'edit before an unterminated blank line': createEditInput('“a”\n  ', ['"a"', 'x']),
  'edit whitespace in an empty file': createEditInput('', [' ', 'x']),
  'edit with top-level arguments': createInput('edit', { path: 'a.py', oldText: 'one', newText: '1' }),
  'edit with JSON text': createInput('edit', { path: 'a.py', edits: '[{"oldText":"one","newText":"1"}]' }),
  'bash without output': createBashInput('true'),
  'bash without a command': createInput('bash', {}),
  'bash failing without output': createBashInput('exit 2'),
  'bash printing a newline': createBashInput('echo'),
  'bash printing the working directory': createBashInput('pwd'),
  'bash changing files': createBashInput('cp a.py empty/ && rm src/b.py && echo done && false'),
  'bash printing exactly 2,000 lines': createBashInput('seq 2000'),
  'bash printing 2,001 lines': createBashInput('seq 2001'),
  'bash printing over 50 KB': createCatInput(`${'x'.repeat(99)}\n`.repeat(600)),
  'bash printing a line over 50 KB': createCatInput('€'.repeat(20_000)),
  'bash printing blank lines after a long line': createCatInput(`${'x'.repeat(60_000)}\n\n\n`),
  'bash within its timeout': createBashInput('echo a', '5'),
  'bash exceeding its timeout': createBashInput('echo a; echo b > c; sleep 5', 0.5),
  'bash with a zero timeout': createBashInput('echo a > c', 0),
  'bash with an excessive timeout': createBashInput('echo a', 1e7),
  'bash with a non-numeric timeout': createBashInput('echo a', 'soon'),
};
