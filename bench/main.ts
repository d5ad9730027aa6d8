import { mkdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { Argument, program } from 'commander';
import { browser } from './browser.ts';
import { benchmarkBuilds, benchmarkDevServers, benchmarkScaling } from './builds.ts';
import { benchmarkPageLoads } from './first-response.ts';
import { benchmarkInteractions } from './interactions.ts';
import { benchmarkLogs } from './logs.ts';
import { benchmarkPlayground } from './playground.ts';
import { createTurnByTurnSite, createPeerSites, BENCH_DIRECTORY } from './sites.ts';
import { benchmarkLevels } from './levels.ts';

const createSites = () => [createTurnByTurnSite(), ...createPeerSites()];

const BENCHMARKS: Record<string, () => unknown> = {
  pages: () => benchmarkPageLoads(createSites(), 7),
  interactions: () => benchmarkInteractions(program.opts<{ lessons?: string[] }>().lessons),
  levels: benchmarkLevels,
  playground: benchmarkPlayground,
  logs: () => benchmarkLogs(3),
  builds: () => benchmarkBuilds(createSites(), 3),
  previews: () => benchmarkDevServers(createSites()),
  scale: benchmarkScaling,
};

program
  .addArgument(new Argument('[parts...]', 'what to measure (default: all)').choices(Object.keys(BENCHMARKS)))
  .option('--lessons <slugs...>', 'the lessons that `interactions` measures (default: all)')
  .parse();
mkdirSync(join(BENCH_DIRECTORY, 'empty'), { recursive: true });
console.log(
  `${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}, Chromium ${browser.version()}\n`,
);
for (const name of program.args.length > 0 ? program.args : Object.keys(BENCHMARKS))
  await BENCHMARKS[name]?.();
await browser.close();
