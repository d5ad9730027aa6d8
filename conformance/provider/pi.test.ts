import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { WIRE_FORMATS } from '#machines/provider/formats.ts';
import { ScriptedProvider } from '#machines/provider/scripted-provider.ts';
import { PI_PROVIDER_OPTIONS, PI_RECORDING_URL, PI_SCRIPT } from './pi-scenario.ts';

const exchanges = Object.values(JSON.parse(readFileSync(PI_RECORDING_URL, 'utf8'))).flat();

test.each(Object.values(WIRE_FORMATS))("Pi's recorded requests to $path complete the script", ({ path }) => {
  const provider = new ScriptedProvider(PI_SCRIPT, PI_PROVIDER_OPTIONS);
  const requests = exchanges.filter((exchange) => exchange.path === path);
  expect(requests.map((request) => provider.handleRequest(request).status)).toEqual(
    requests.map(({ status }) => status),
  );
  expect(provider.responseCount).toBe(PI_SCRIPT.turns.length);
});
