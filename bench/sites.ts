import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { BUNDLED_COURSE_DIRECTORY, PACKAGE_ROOT, getCacheDirectory } from '#compiler/fs/directories.ts';
import { generateLessonSource, getLessonSlug } from './lessons.ts';

/** Holds the generated sites and peer frameworks, outside the project. It persists between runs. */
export const BENCH_DIRECTORY = join(tmpdir(), 'turn-by-turn-bench');
export const BIN_PATH = join(PACKAGE_ROOT, 'cli/bin.mjs');

export interface Site {
  name: string;
  root: string;
  lessonsDirectory: string;
  outputDirectory: string;
  getLessonPath: (lessonNumber: number) => string;
  getLessonSource: (lessonNumber: number) => string;
  buildCommand: string[];
  getDevCommand: (port: number) => string[];
  cacheDirectories: string[];
}

export function writeTextFile(path: string, text: string) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

export function installPackages(name: string, packages: string[]): string {
  const root = join(BENCH_DIRECTORY, name);
  if (!existsSync(join(root, 'package-lock.json'))) {
    console.error(`Installing ${name}`);
    writeTextFile(join(root, 'package.json'), '{ "private": true }');
    execFileSync('npm', ['install', '--no-audit', '--no-fund', ...packages], {
      cwd: root,
      stdio: 'ignore',
    });
  }
  return root;
}

const REACT_PACKAGES = ['react@19', 'react-dom@19', 'xstate@5', '@xstate/react@6'];
const STEPPER_SOURCE = readFileSync(join(import.meta.dirname, 'peers/stepper.jsx'), 'utf8');

export function createTurnByTurnSite(name = 'ours'): Site {
  const root = join(BENCH_DIRECTORY, name);
  cpSync(join(BUNDLED_COURSE_DIRECTORY, 'workspaces/login'), join(root, 'workspaces/login'), {
    recursive: true,
  });
  cpSync(join(BUNDLED_COURSE_DIRECTORY, 'runs/the-loop/login-fix.yaml'), join(root, 'runs/login-fix.yaml'));
  return {
    name: 'Turn by Turn',
    root,
    lessonsDirectory: join(root, 'lessons'),
    outputDirectory: join(root, 'out'),
    getLessonPath: (lessonNumber) => `/lessons/${getLessonSlug(lessonNumber)}/`,
    getLessonSource: (lessonNumber) => generateLessonSource(lessonNumber, '', '<Stepper run="login-fix" />'),
    buildCommand: [process.execPath, BIN_PATH, 'build'],
    getDevCommand: (port) => [process.execPath, BIN_PATH, 'dev', '--port', `${port}`],
    cacheDirectories: [getCacheDirectory(root) ?? []].flat(),
  };
}

function createStarlightSite(): Site {
  const root = installPackages('starlight', [
    '@astrojs/starlight@0.43',
    'astro',
    '@astrojs/react',
    ...REACT_PACKAGES,
  ]);
  const astro = [process.execPath, join(root, 'node_modules/.bin/astro')];
  writeTextFile(join(root, 'src/stepper.jsx'), STEPPER_SOURCE);
  writeTextFile(
    join(root, 'astro.config.mjs'),
    "import react from '@astrojs/react'; import starlight from '@astrojs/starlight';\n" +
      "export default { devToolbar: { enabled: false }, integrations: [starlight({ title: 'Peer' }), react()] };",
  );
  writeTextFile(
    join(root, 'src/content.config.ts'),
    "import { docsLoader } from '@astrojs/starlight/loaders'; import { docsSchema } from '@astrojs/starlight/schema';\n" +
      "import { defineCollection } from 'astro:content';\n" +
      'export const collections = { docs: defineCollection({ loader: docsLoader(), schema: docsSchema() }) };',
  );
  return {
    name: 'Starlight',
    root,
    lessonsDirectory: join(root, 'src/content/docs'),
    outputDirectory: join(root, 'dist'),
    getLessonPath: (lessonNumber) => `/${getLessonSlug(lessonNumber)}/`,
    getLessonSource: (lessonNumber) =>
      generateLessonSource(
        lessonNumber,
        "import Stepper from '../../stepper.jsx';\n",
        '<Stepper client:load />',
      ),
    buildCommand: [...astro, 'build'],
    getDevCommand: (port) => [...astro, 'dev', '--host', '127.0.0.1', '--port', `${port}`],
    cacheDirectories: ['.astro', 'node_modules/.astro', 'node_modules/.vite'].map((directory) =>
      join(root, directory),
    ),
  };
}

function createDocusaurusSite(): Site {
  const root = installPackages('docusaurus', [
    ...['core', 'preset-classic', 'faster'].map((name) => `@docusaurus/${name}@3.10`),
    ...REACT_PACKAGES,
  ]);
  const command = [process.execPath, join(root, 'node_modules/.bin/docusaurus')];
  const config = {
    title: 'Peer',
    url: 'https://example.org',
    baseUrl: '/',
    onBrokenLinks: 'ignore',
    future: { v4: true, faster: true },
    presets: [['classic', { blog: false }]],
  };
  writeTextFile(join(root, 'src/stepper.jsx'), STEPPER_SOURCE);
  writeTextFile(join(root, 'docusaurus.config.js'), `module.exports = ${JSON.stringify(config)};`);
  return {
    name: 'Docusaurus',
    root,
    lessonsDirectory: join(root, 'docs'),
    outputDirectory: join(root, 'build'),
    getLessonPath: (lessonNumber) => `/docs/${getLessonSlug(lessonNumber)}/`,
    getLessonSource: (lessonNumber) =>
      generateLessonSource(lessonNumber, "import Stepper from '@site/src/stepper.jsx';\n", '<Stepper />'),
    buildCommand: [...command, 'build'],
    getDevCommand: (port) => [...command, 'start', '--no-open', '--host', '127.0.0.1', '--port', `${port}`],
    cacheDirectories: ['.docusaurus', 'node_modules/.cache'].map((directory) => join(root, directory)),
  };
}

export const createPeerSites = (): Site[] => [createStarlightSite(), createDocusaurusSite()];

export function writeLessons(site: Site, lessonCount: number) {
  rmSync(site.lessonsDirectory, { recursive: true, force: true });
  for (let lessonNumber = 1; lessonNumber <= lessonCount; lessonNumber++)
    writeTextFile(
      join(site.lessonsDirectory, `${getLessonSlug(lessonNumber)}.mdx`),
      site.getLessonSource(lessonNumber),
    );
}

/** Writes a timestamp into the first lesson of `site` and returns the text expected on its page. */
export function editFirstLesson(site: Site): string {
  const text = `Edition ${Date.now()}`;
  writeTextFile(
    join(site.lessonsDirectory, `${getLessonSlug(1)}.mdx`),
    site.getLessonSource(1).replace('Edition 0', text),
  );
  return text;
}

export const ENVIRONMENT = { ...process.env, ASTRO_TELEMETRY_DISABLED: '1' };

/** Runs `command` in `cwd` and returns its duration in milliseconds. */
export function measureCommand([command = '', ...args]: string[], cwd: string): number {
  const startMs = performance.now();
  execFileSync(command, args, { cwd, env: ENVIRONMENT, stdio: 'pipe', maxBuffer: 1e8 });
  return performance.now() - startMs;
}

export function measureColdBuild(site: Site): number {
  for (const directory of [...site.cacheDirectories, site.outputDirectory])
    rmSync(directory, { recursive: true, force: true });
  return measureCommand(site.buildCommand, site.root);
}
