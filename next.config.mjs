import { availableParallelism } from 'node:os';
import { relative, sep } from 'node:path';
import { getStaticRouterAliases } from './app/static-router/aliases.mjs';
import { VENDOR_ALIASES } from './compiler/fs/vendored-modules.mjs';

const root = import.meta.dirname;

/** @type {(phase: string) => import('next').NextConfig} */
const config = (phase) => ({
  // The command line sets these variables. For an export, `distDir` is where the pages go.
  output: phase === 'phase-development-server' ? undefined : 'export',
  distDir: process.env.TURN_BY_TURN_DIST,
  basePath: process.env.NEXT_PUBLIC_BASE_PATH,
  trailingSlash: true,
  // The same input then gives the same bytes, so a rebuild can keep the pages that did not change.
  generateBuildId: () => 'site',
  transpilePackages: ['turn-by-turn'],
  turbopack: {
    // Installed as a package, our dependencies sit beside us in the outermost node_modules.
    root: root.split(`${sep}node_modules${sep}`)[0],
    resolveAlias: {
      // Every browser in our browserslist has the features that Next would polyfill.
      '../build/polyfills/polyfill-module': './app/empty-module.ts',
      'next/dist/compiled/process': { browser: './app/process-shim.cjs' },
      // `dev` needs the whole router, for `router.refresh`.
      ...(phase === 'phase-development-server' ? {} : getStaticRouterAliases()),
      // Next's router reads one of these constants. The ES module has the same values without CommonJS getters.
      '../../../lib/constants': { browser: 'next/dist/esm/lib/constants.js' },
      // `@xstate/react` imports this shim for React 17.
      'use-sync-external-store/shim': { browser: 'react' },
      ...Object.fromEntries(
        Object.entries(VENDOR_ALIASES).map(([specifier, path]) => [
          specifier,
          `./${relative(root, path).replaceAll(sep, '/')}`,
        ]),
      ),
    },
  },
  // `build` compiles the lessons while Next compiles the app. See compiler/site/next-process.mjs.
  compiler: { runAfterProductionCompile: async () => Reflect.get(globalThis, 'courseDataWritten') },
  // CI checks our types once. The package omits tsconfig.json, with which Next would require TypeScript.
  typescript: { ignoreBuildErrors: true },
  agentRules: false,
  devIndicators: false,
  // Source maps of our own code are no help to an author, and take time to write.
  enablePrerenderSourceMaps: false,
  experimental: {
    agentUpgrade: false,
    mcpServer: false,
    turbopackSourceMaps: false,
    // Server code only renders the pages, and is never shipped.
    turbopackMinify: { server: false },
    // These shrink the client bundles. The site navigates by whole documents, so it needs no route prediction.
    turbopackMinifyBeforeChunking: false,
    optimisticRouting: false,
    prefetchInlining: false,
    varyParams: false,
    // Few large chunks compress better than many small ones.
    turbopackChunking: { minChunkSize: 150_000, maxChunkSize: 0 },
    // Next leaves a core idle by default, which is half of a small machine.
    cpus: Math.min(availableParallelism(), 8),
  },
});

export default config;
