import { BASE_PATH_PLACEHOLDER } from './lib/routes.ts';

/** Maps the specifiers by which Next imports its client-side navigation to files in `app/static-router/`. */
const ROUTER_SUBSTITUTES = {
  './components/router-reducer/create-initial-router-state': 'initial-state.ts',
  './components/app-router-instance': 'actions.ts',
  './app-router-instance': 'actions.ts',
  './flight-data-helpers': 'actions.ts',
  './router-reducer/compute-changed-path': 'route.ts',
  './app-router-announcer': 'route.ts',
  './navigator': 'history.ts',
  './links': 'history.ts',
  './render-tree': 'initial-state.ts',
};

/** @type {(phase: string) => import('next').NextConfig} */
const config = (phase) => {
  const isHot = phase === 'phase-development-server';
  return {
    output: 'standalone',
    outputFileTracingExcludes: { '*': ['**/node_modules/{sharp,@img}/**'] },
    assetPrefix: isHot ? '' : BASE_PATH_PLACEHOLDER,
    env: { COMPILED_BASE_PATH: isHot ? '' : BASE_PATH_PLACEHOLDER },
    // Left external, it would be a symbolic link, which a package cannot have.
    transpilePackages: ['mdx-bundler'],
    trailingSlash: true,
    // The same input then gives the same bytes.
    generateBuildId: () => 'site',
    // Metadata must be in <head>, not streamed.
    htmlLimitedBots: /.*/,
    turbopack: {
      root: import.meta.dirname,
      resolveAlias: {
        // Every browser in our browserslist has the features that Next would polyfill.
        '../build/polyfills/polyfill-module': './app/empty-module.ts',
        'next/dist/compiled/process': { browser: './app/process-shim.cjs' },
        // Hot reloading needs the whole router.
        ...Object.fromEntries(
          Object.entries(isHot ? {} : ROUTER_SUBSTITUTES).map(([specifier, file]) => [
            specifier,
            { browser: `./app/static-router/${file}` },
          ]),
        ),
        // Next's router reads one of these constants. The ES module has the same values without CommonJS getters.
        '../../../lib/constants': { browser: 'next/dist/esm/lib/constants.js' },
        // `@xstate/react` imports this shim for React 17.
        'use-sync-external-store/shim': { browser: 'react' },
      },
    },
    // `npm run lint` checks the types.
    typescript: { ignoreBuildErrors: true },
    agentRules: false,
    devIndicators: false,
    experimental: {
      agentUpgrade: false,
      mcpServer: false,
      turbopackSourceMaps: isHot,
      // These shrink the client bundles. The site navigates by whole documents, so it needs no route prediction.
      turbopackMinifyBeforeChunking: false,
      optimisticRouting: false,
      prefetchInlining: false,
      varyParams: false,
      // Few large chunks compress better than many small ones.
      turbopackChunking: { minChunkSize: 150_000, maxChunkSize: 0 },
    },
  };
};

export default config;
