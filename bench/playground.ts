import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { browser } from './browser.ts';
import { buildAndServeBundledCourse } from './first-response.ts';

const TOKEN_COUNT = 200;
const TOKEN_INTERVAL_MS = 25;

/** Streams Chat Completions chunks, each of which is the time at which it was written. */
const createTimestampServer = () =>
  createServer(async (request, response) => {
    response.writeHead(200, { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*' });
    for (let index = 0; request.method === 'POST' && index <= TOKEN_COUNT; index++) {
      await setTimeout(TOKEN_INTERVAL_MS);
      const delta = { role: 'assistant', content: `@${Date.now()} ` };
      const choice = { index: 0, delta, finish_reason: index === TOKEN_COUNT ? 'stop' : null };
      response.write(`data: ${JSON.stringify({ choices: [choice] })}\n\n`);
    }
    response.end();
  });

/** Times each token from the server's write to the end of the first frame that shows it. */
export async function benchmarkPlayground() {
  await using server = createTimestampServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  await using page = await browser.newPage();
  await page.goto(`${await buildAndServeBundledCourse()}/playground/`, { waitUntil: 'networkidle' });
  await page.getByLabel('Base URL').fill(`http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`);
  await page.getByRole('textbox', { name: 'Model', exact: true }).fill('timestamps');
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const measurement = page.evaluate(async (tokenCount) => {
    const delaysMs: number[] = [];
    while (delaysMs.length < tokenCount) {
      await new Promise(requestAnimationFrame);
      const text = document.querySelector('[aria-label="Your run"] .panel')?.textContent ?? '';
      // A task that is queued in an animation frame runs after its paint.
      await new Promise((resolve) => window.setTimeout(resolve));
      for (const [, sentAtMs] of [...text.matchAll(/@(\d{13})/g)].slice(delaysMs.length))
        delaysMs.push(Date.now() - Number(sentAtMs));
    }
    return delaysMs;
  }, TOKEN_COUNT);
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  const delaysMs = (await measurement).sort((first, second) => first - second);
  const [median, p95, max] = [0.5, 0.95, 1].map((rank) => delaysMs[Math.ceil(rank * delaysMs.length) - 1]);
  const { metrics } = await session.send('Performance.getMetrics');
  const cpuSeconds = metrics.find(({ name }) => name === 'TaskDuration')?.value ?? NaN;
  console.log(`Main-thread CPU time per token: ${((cpuSeconds * 1000) / TOKEN_COUNT).toFixed(1)} ms`);
  console.log(
    `A streamed token is on screen after ${median} ms (median), ${p95} ms (95th percentile) and ${max} ms at most, of a target of 50 ms`,
  );
}
