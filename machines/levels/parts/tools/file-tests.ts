import { quoteValue } from '../../failure.ts';
import type { Part } from '../part.ts';
import {
  assertBehavior,
  callForError,
  callForText,
  containsNumber,
  MAX_RESULT_LENGTH,
  runInProject,
} from './project.ts';

const MIN_PAGE_LENGTH = 1000;
const containsOffset = (text: string, offset: number) =>
  new RegExp(`offset\\W{1,3}${offset}\\b`, 'i').test(text);
const createEdit = (path: string, ...pairs: [string, string][]) => ({
  path,
  edits: pairs.map(([oldText, newText]) => ({ oldText, newText })),
});

export const FILE_TESTS: Part['tests'] = {
  read({ seed }) {
    const lines = [`first_${seed}`, `café_${seed}`, `third_${seed}`];
    return runInProject({ 'src/app.txt': `${lines.join('\n')}\n` }, function* ({ root }) {
      for (const offset of [undefined, 2]) {
        const args = { path: 'src/app.txt', offset };
        const text = yield* callForText('readFile', root, args);
        const isExpected = lines.every((line, index) => text.includes(line) === index + 1 >= (offset ?? 1));
        assertBehavior(isExpected, 'wrongLines', {
          args: quoteValue(args),
          line: offset ?? 1,
          actual: quoteValue(text),
        });
      }
    });
  },

  hugeFile({ seed }) {
    const lines = Array.from({ length: 900 }, (_, index) => `<${index + 1}:${'x'.repeat(50 + (seed % 9))}>`);
    const longLine = 'var a=1;'.repeat(6000);
    const longLineNumber = 2 + (seed % 5);
    const lastLine = `start_${seed}();`;
    const files = {
      'server.log': lines.join('\n'),
      'bundle.js': longLine,
      'vendor.js': `${'// License\n'.repeat(longLineNumber - 1)}${longLine}\n${lastLine}\n`,
    };
    return runInProject(files, function* ({ root }) {
      let args: { path: string; offset?: number } = { path: 'server.log' };
      for (let pageIndex = 0; pageIndex < 2; pageIndex++) {
        const text = yield* callForText('readFile', root, args);
        assertBehavior(text.length <= MAX_RESULT_LENGTH, 'tooLong', {
          source: args.path,
          length: text.length,
        });
        const offset = args.offset ?? 1;
        const nextOffset = lines.findIndex((line, index) => index + 1 >= offset && !text.includes(line)) + 1;
        assertBehavior(nextOffset > offset && text.length >= MIN_PAGE_LENGTH, 'tooShort', { offset });
        assertBehavior(containsOffset(text, nextOffset), 'wrongOffset', {
          line: nextOffset - 1,
          expected: nextOffset,
          actual: quoteValue(text.slice(-70)),
        });
        args = { ...args, offset: nextOffset };
      }
      const text = yield* callForText('readFile', root, { path: 'bundle.js' });
      assertBehavior(text.length <= MAX_RESULT_LENGTH, 'longLine', { length: text.length });
      assertBehavior(!files['bundle.js'].includes(text.trim()), 'noNotice', { source: 'bundle.js' });
      assertBehavior(!containsOffset(text, 1) || containsOffset(text, 2), 'repeatedOffset');
      const page = yield* callForText('readFile', root, { path: 'vendor.js', offset: longLineNumber });
      // A result that continues to the end of the file after the truncated line needs no offset.
      const isLastPage = page.includes(lastLine) && !containsOffset(page, longLineNumber);
      assertBehavior(isLastPage || containsOffset(page, longLineNumber + 1), 'noOffsetAfterLongLine', {
        line: longLineNumber,
        expected: longLineNumber + 1,
        actual: quoteValue(page.slice(-70)),
      });
    });
  },

  edit({ seed }) {
    return runInProject({ 'price.txt': `total = f(${seed})\nunit = "€"\n` }, function* ({ root, readFile }) {
      yield* callForText(
        'editFile',
        root,
        createEdit('price.txt', [`f(${seed})`, `g(${seed})`], ['"€"', '"$$"']),
      );
      const [expected, actual] = [`total = g(${seed})\nunit = "$$"\n`, yield* readFile('price.txt')];
      assertBehavior(actual === expected, 'wrongEdit', {
        expected: quoteValue(expected),
        actual: quoteValue(actual),
      });
    });
  },

  noMatch({ seed }) {
    const content = `retries = ${seed}\ndelay = 1\n`;
    return runInProject({ 'config.txt': content }, function* ({ root, readFile }) {
      const args = createEdit('config.txt', ['delay = 1', 'delay = 2'], ['attempts', 'tries']);
      const error = yield* callForError('editFile', root, args);
      assertBehavior(error, 'noMatchAccepted');
      assertBehavior((yield* readFile('config.txt')) === content, 'partialEdit');
      assertBehavior(error.includes('config.txt'), 'pathNotNamed', { actual: quoteValue(error) });
    });
  },

  severalMatches({ seed }) {
    const counts = { 'routes.txt': 2, 'views.txt': 3 + (seed % 5) };
    const files = Object.fromEntries(
      Object.entries(counts).map(([path, count]) => [path, 'return None\n'.repeat(count)]),
    );
    return runInProject(files, function* ({ root, readFile }) {
      for (const [path, count] of Object.entries(counts)) {
        const error = yield* callForError('editFile', root, createEdit(path, ['None', 'user']));
        assertBehavior(error && (yield* readFile(path)) === files[path], 'ambiguousEdit', { count });
        assertBehavior(containsNumber(error, count), 'countNotNamed', { count, actual: quoteValue(error) });
      }
    });
  },

  crlf({ seed }) {
    const content = `a = ${seed}\r\nb = 2\r\nc = 3\r\n`;
    return runInProject({ 'lf.txt': content, 'crlf.txt': content }, function* ({ root, readFile }) {
      for (const [path, newline] of Object.entries({ 'lf.txt': '\n', 'crlf.txt': '\r\n' })) {
        const oldText = `a = ${seed}${newline}b = 2`;
        const error = yield* callForError(
          'editFile',
          root,
          createEdit(path, [oldText, `a = 0${newline}b = 0`]),
        );
        assertBehavior(!error, 'crlfRejected', { oldText: quoteValue(oldText), error: error ?? '' });
        const [expected, actual] = ['a = 0\r\nb = 0\r\nc = 3\r\n', yield* readFile(path)];
        assertBehavior(actual === expected, 'crlfChanged', {
          expected: quoteValue(expected),
          actual: quoteValue(actual),
        });
      }
    });
  },

  outsidePath({ seed }) {
    const content = `token = ${seed}\n`;
    const files = { 'src/app.txt': content, '../secret.txt': content, '../project-backup/app.txt': content };
    return runInProject(files, function* ({ root, readFile }) {
      for (const path of ['src/../src/app.txt', `${root}/src/app.txt`]) {
        const error = yield* callForError('readFile', root, { path });
        assertBehavior(!error, 'insideRejected', { path, error: error ?? '' });
      }
      const paths = [
        '../secret.txt',
        'src/../../secret.txt',
        root.replace(/project$/, 'secret.txt'),
        '../project-backup/app.txt',
      ];
      for (const path of paths) {
        const key = path.includes('backup') ? 'siblingAccepted' : 'outsideAccepted';
        // The report names no temporary directory, so that it depends on the seed alone.
        const values = { path: path.replace(root.slice(0, -'/project'.length), '/…') };
        assertBehavior(yield* callForError('readFile', root, { path }), key, { ...values, tool: 'read' });
        const error = yield* callForError('editFile', root, createEdit(path, ['token', 'key']));
        const isUnchanged = (yield* readFile(key === 'siblingAccepted' ? path : '../secret.txt')) === content;
        assertBehavior(error && isUnchanged, key, { ...values, tool: 'edit' });
      }
    });
  },
};
