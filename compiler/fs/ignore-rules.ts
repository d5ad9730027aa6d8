import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, posix, relative, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';

/** Editor backups and tool output. They have the lowest precedence, so `!name` in a `.gitignore` overrides them. */
const DEFAULT_PATTERNS = [
  '*~',
  '\\#*#',
  '*.bak',
  '*.orig',
  '*.rej',
  '*.sw[op]',
  '*.pyc',
  'venv/',
  'Thumbs.db',
];

/** The rule that ignores a path. `source` is `file:line` of a `.gitignore`, or `undefined` for a default pattern. */
export interface IgnoreRule {
  pattern: string;
  source?: string;
}

const toPosixPath = (path: string) => path.replaceAll(sep, '/');

/** Returns the nearest ancestor of `directory` that contains `.git`, else the outermost one below any `node_modules`. */
function findRepositoryRoot(directory: string): string {
  const parent = dirname(directory);
  const isBoundary = parent === directory || basename(parent) === 'node_modules';
  return isBoundary || existsSync(join(directory, '.git')) ? directory : findRepositoryRoot(parent);
}

/** Rewrites a line of the `.gitignore` in `directory` as a pattern relative to the repository root. */
function rebasePattern(line: string, directory: string): string {
  if (directory === '') return line;
  const negation = line.startsWith('!') ? '!' : '';
  const pattern = line.slice(negation.length);
  const isAnchored = pattern.trimEnd().slice(0, -1).includes('/');
  const prefix = directory.replace(/[\\*?[\]]/g, '\\$&');
  return `${negation}/${prefix}/${isAnchored ? pattern.replace(/^\//, '') : `**/${pattern}`}`;
}

/** The `.gitignore` files that apply to a directory tree: those inside it and those of its repository above it. */
export class IgnoreRules {
  readonly #root: string;
  #repositoryRoot: string;
  readonly #matchers = new Map<string, Ignore>();
  readonly #rulesByMark = new Map<string, IgnoreRule>();

  constructor(root: string) {
    this.#root = root;
    this.#repositoryRoot = findRepositoryRoot(root);
    // A tree that the repository ignores entirely is not part of it, so only its own rules apply.
    if (this.#repositoryRoot !== root && this.findRule('', true)) {
      this.#repositoryRoot = root;
      this.#matchers.clear();
    }
  }

  /** Returns the rule that ignores `path`, which is relative to the root, or `undefined` if none does. */
  findRule(path: string, isDirectory: boolean): IgnoreRule | undefined {
    const repositoryPath = toPosixPath(relative(this.#repositoryRoot, join(this.#root, path)));
    if (!ignore.isPathValid(repositoryPath)) return undefined;
    const matcher = this.#getMatcher(posix.parse(repositoryPath).dir);
    const { ignored, rule } = matcher.test(repositoryPath.normalize('NFC') + (isDirectory ? '/' : ''));
    if (!ignored || !rule) return undefined;
    return this.#rulesByMark.get(rule.mark ?? '') ?? { pattern: rule.pattern };
  }

  #getMatcher(directory: string): Ignore {
    return this.#matchers.getOrInsertComputed(directory, () => {
      const inherited =
        directory === ''
          ? this.#addRules(ignore().add(DEFAULT_PATTERNS), directory, '.git/info/exclude')
          : this.#getMatcher(posix.parse(directory).dir);
      return this.#addRules(inherited, directory, '.gitignore');
    });
  }

  #addRules(inherited: Ignore, directory: string, fileName: string): Ignore {
    const path = join(this.#repositoryRoot, directory, fileName);
    if (!existsSync(path) || !statSync(path).isFile()) return inherited;
    const matcher = ignore().add(inherited);
    const lines = new TextDecoder().decode(readFileSync(path)).split(/\r?\n/);
    for (const [index, line] of lines.entries()) {
      if (line.trim() === '' || line.startsWith('#')) continue;
      const source = `${toPosixPath(relative(this.#root, path))}:${index + 1}`;
      this.#rulesByMark.set(source, { pattern: line.trim(), source });
      matcher.add({ pattern: rebasePattern(line, directory).normalize('NFC'), mark: source });
    }
    return matcher;
  }
}
