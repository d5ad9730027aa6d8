import backoffHiddenTest from '../../content/workspaces/backoff-checks/judge.test.ts' with { type: 'text' };
import backoffTest from '../../content/workspaces/backoff/backoff.test.ts' with { type: 'text' };
import backoff from '../../content/workspaces/backoff/backoff.ts' with { type: 'text' };
import excerptHiddenTest from '../../content/workspaces/excerpt-checks/test_judge.py' with { type: 'text' };
import excerpt from '../../content/workspaces/excerpt/excerpt.py' with { type: 'text' };
import excerptTest from '../../content/workspaces/excerpt/test_excerpt.py' with { type: 'text' };
import pagesHiddenTest from '../../content/workspaces/pages-checks/test_judge.py' with { type: 'text' };
import pages from '../../content/workspaces/pages/pages.py' with { type: 'text' };
import pagesTest from '../../content/workspaces/pages/test_pages.py' with { type: 'text' };
import shelfHiddenTest from '../../content/workspaces/shelf-checks/test_judge.py' with { type: 'text' };
import links from '../../content/workspaces/shelf/links.py' with { type: 'text' };
import shelf from '../../content/workspaces/shelf/shelf.py' with { type: 'text' };
import shelfTest from '../../content/workspaces/shelf/test_shelf.py' with { type: 'text' };
import type { Edit } from '../tools/edit.ts';
import type { Language } from '../types/run-script.ts';

type FileEdit = Edit & { path: string };

/** A bundled exercise as a task. `prompt` includes the exercise's steering message. */
export interface EvalTask {
  name: string;
  language: Language;
  prompt: string;
  files: Record<string, string>;
  hiddenTests: Record<string, string>;
  visibleTestPath: string;
  /** These edits pass the visible test, but not the hidden tests. */
  partialFix: FileEdit[];
  /** After `partialFix`, this edit passes both. */
  remainingFix: FileEdit;
}

export const EVAL_TASKS: EvalTask[] = [
  {
    name: 'missing-articles',
    language: 'python',
    prompt:
      'Some saved articles never show up on any page of the list. Fix pages.py. python -m unittest runs the tests.',
    files: { 'pages.py': pages, 'test_pages.py': pagesTest },
    hiddenTests: { 'test_judge.py': pagesHiddenTest },
    visibleTestPath: 'test_pages.py',
    partialFix: [{ path: 'pages.py', oldText: 'number * SIZE', newText: '(number - 1) * SIZE' }],
    remainingFix: { path: 'pages.py', oldText: 'len(items)', newText: '(len(items) + SIZE - 1)' },
  },
  {
    name: 'saved-twice',
    language: 'python',
    prompt:
      'The same page gets saved twice when its URL has a fragment. Fix it. The code is in links.py and shelf.py, and python -m unittest runs the tests.',
    files: { 'links.py': links, 'shelf.py': shelf, 'test_shelf.py': shelfTest },
    hiddenTests: { 'test_judge.py': shelfHiddenTest },
    visibleTestPath: 'test_shelf.py',
    partialFix: [
      { path: 'links.py', oldText: '.lower()', newText: '.lower(), fragment=""' },
      { path: 'shelf.py', oldText: 'url not in self.urls', newText: 'canonical(url) not in self.urls[-1:]' },
    ],
    remainingFix: { path: 'shelf.py', oldText: '[-1:]', newText: '' },
  },
  {
    name: 'change-of-plan',
    language: 'python',
    prompt:
      'Excerpts get cut in the middle of a word. Fix excerpt.py. python -m unittest runs the tests. While you\'re there, end a cut excerpt with " [more]" instead of the three dots.',
    files: { 'excerpt.py': excerpt, 'test_excerpt.py': excerptTest },
    hiddenTests: { 'test_judge.py': excerptHiddenTest },
    visibleTestPath: 'test_excerpt.py',
    partialFix: [
      { path: 'excerpt.py', oldText: 'text[:limit]', newText: 'text[:limit + 1].rpartition(" ")[0]' },
    ],
    remainingFix: { path: 'excerpt.py', oldText: '"..."', newText: '" [more]"' },
  },
  {
    name: 'wrong-wait',
    language: 'javascript',
    prompt:
      'Retries wait for the wrong time. Make getDelayMs in backoff.ts do what its comment says. npm test runs the tests.',
    files: {
      'backoff.test.ts': backoffTest,
      'backoff.ts': backoff,
      'package.json': '{\n  "type": "module",\n  "scripts": { "test": "node --test" }\n}\n',
    },
    hiddenTests: { 'judge.test.ts': backoffHiddenTest },
    visibleTestPath: 'backoff.test.ts',
    partialFix: [{ path: 'backoff.ts', oldText: '2 * attempt', newText: '2 ** (attempt - 1)' }],
    remainingFix: {
      path: 'backoff.ts',
      oldText: 'BASE_MS * 2 ** (attempt - 1)',
      newText: 'Math.min(BASE_MS * 2 ** (attempt - 1), MAX_MS)',
    },
  },
];
