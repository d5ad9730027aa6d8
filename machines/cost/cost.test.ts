import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  createAnswer,
  createPlayback,
  createReadCall,
  createRun,
  createTurn,
  runArbitrary,
} from '../playback/fixtures/runs.ts';
import { getAgentDefinition } from '../simulation/agents.ts';
import { CACHE_EVENTS, simulateCacheScenario } from './cache-scenario.ts';
import { computeCost, computeUncachedCost, EXAMPLE_PRICES, sumInputTokens } from './prefix-cache.ts';
import { compareRulePlacements } from './rule-placement.ts';
import { compareSubagent } from './subagent.ts';

const SYSTEM_PROMPT_TOKENS = 1325;
const SIZES = { keepRecentTokens: 1003, summaryTokens: 50 };

/** Each read adds 1,005 tokens: 5 for the tool call and 1,000 for its result. */
const createReadingRun = (readCount, overrides = {}) =>
  createRun([...Array.from({ length: readCount }, () => createTurn(createReadCall('a'))), createAnswer()], {
    files: { a: 'x'.repeat(4000) },
    ...overrides,
  });

const simulateEvent = (event, overrides = {}, run = createReadingRun(5)) =>
  simulateCacheScenario(run, getAgentDefinition(run), {
    ...SIZES,
    event,
    turnNumber: 4,
    idleMinutes: 10,
    ...overrides,
  });
const listMissedTurns = (requests) =>
  requests.flatMap(({ cacheReadTokens }, index) => (cacheReadTokens === 0 ? index + 1 : []));

describe('prefix cache', () => {
  test('each request reads the previous request and writes only the new messages', () => {
    const requests = simulateEvent('none', {}, createReadingRun(2));
    expect(requests).toMatchObject([
      { cacheReadTokens: 0, cacheWriteTokens: 1326, outputTokens: 5 },
      { cacheReadTokens: 1326, cacheWriteTokens: 1005, outputTokens: 5 },
      { cacheReadTokens: 2331, cacheWriteTokens: 1005, outputTokens: 2 },
    ]);
  });

  test.each([
    ['idle', 4, [1]],
    ['idle', 5, [1, 4]],
    ['switchModel', 0, [1, 4]],
    ['editPrompt', 0, [1, 4]],
    ['timestamp', 0, [1, 4, 5, 6]],
  ])('%s with idleMinutes %i misses in turns %j', (event, idleMinutes, expectedTurns) => {
    expect(listMissedTurns(simulateEvent(event, { idleMinutes }))).toEqual(expectedTurns);
  });

  test('a tool call that outlasts the TTL causes a miss', () => {
    const run = createRun([createTurn(createReadCall('a', 400_000)), createAnswer()]);
    expect(listMissedTurns(simulateEvent('none', {}, run))).toEqual([1, 2]);
  });

  test('compaction keeps the system prompt cached and adds a summarization request', () => {
    expect(simulateEvent('compact')[3]).toMatchObject({
      cacheReadTokens: SYSTEM_PROMPT_TOKENS,
      cacheWriteTokens: 50 + 1005,
      // The prompt, two tool calls and two results truncated to 2,000 characters.
      summarization: { inputTokens: 1 + 2 * 505, outputTokens: 50 },
    });
  });

  test('compaction changes nothing if the transcript is within keepRecentTokens', () => {
    expect(simulateEvent('compact', { keepRecentTokens: 9000 })).toEqual(simulateEvent('none'));
  });

  test("the run's own compaction also invalidates the messages", () => {
    const compaction = {
      contextWindowTokens: 4000,
      reserveTokens: 0,
      keepRecentTokens: 1003,
      summaries: ['s'],
    };
    const requests = simulateEvent('none', {}, createReadingRun(3, { compaction }));
    expect(requests[3].cacheReadTokens).toBe(SYSTEM_PROMPT_TOKENS);
  });

  test('each kind of token is billed at its own price', () => {
    const summarization = { inputTokens: 4e6, outputTokens: 2e6 };
    const requests = [{ cacheReadTokens: 1e6, cacheWriteTokens: 2e6, outputTokens: 1e6, summarization }];
    const prices = { cacheRead: 1, cacheWrite: 10, output: 100, input: 1000 };
    expect(computeCost(requests, prices)).toBe(4321);
    expect(computeUncachedCost(requests, prices)).toBe(7300);
  });

  test("without compaction, reads and writes sum to the token counter's total and no event lowers the cost", async () => {
    const eventArbitrary = fc.constantFrom(...CACHE_EVENTS.filter((event) => event !== 'compact'));
    await fc.assert(
      fc.property(runArbitrary, eventArbitrary, fc.integer({ min: 2, max: 6 }), (run, event, turnNumber) => {
        const requests = simulateEvent(event, { turnNumber }, run);
        const tokenCounts = requests.flatMap((request) => [
          request.cacheReadTokens,
          request.cacheWriteTokens,
        ]);
        expect(Math.min(...tokenCounts)).toBeGreaterThanOrEqual(0);
        expect(tokenCounts.reduce((sum, count) => sum + count)).toBe(
          createPlayback(run).tokenCounter.getTotalInputTokens(run.turns.length),
        );
        expect(computeCost(requests, EXAMPLE_PRICES)).toBeGreaterThanOrEqual(
          computeCost(simulateEvent('none', {}, run), EXAMPLE_PRICES),
        );
      }),
      { seed: 17, numRuns: 30 },
    );
  });
});

describe('subagent', () => {
  const compareReads = (subagentReadCount) =>
    compareSubagent(createReadingRun(5), createReadingRun(subagentReadCount), 3);

  test("the parent's context gains only the tool schema, the tool call and the report", () => {
    const { parentRequests, report } = compareReads(3);
    expect(report).toBe('Done.');
    expect(parentRequests.map(({ inputTokens }) => inputTokens)).toEqual([1768, 1776, 2781, 3786]);
  });

  test("the subagent's reads count in its own requests only", () => {
    const [small, large] = [compareReads(1), compareReads(4)];
    expect(sumInputTokens(large.parentRequests)).toBe(sumInputTokens(small.parentRequests));
    expect(sumInputTokens(large.subagentRequests)).toBeGreaterThan(sumInputTokens(small.subagentRequests));
  });

  test('the subagent starts with an empty transcript and an empty cache', () => {
    expect(compareReads(3).subagentRequests[0]).toMatchObject({ inputTokens: 1326, cacheReadTokens: 0 });
  });
});

describe('rule placement', () => {
  const findOutcome = (placement, overrides = {}) =>
    compareRulePlacements(createReadingRun(3), {
      rule: 'r'.repeat(400),
      skillDescription: 'Use for tests.',
      compaction: { ...SIZES, turnNumber: 3 },
      isRuleSummarized: false,
      ...overrides,
    }).find((outcome) => outcome.placement === placement);
  const listLocations = (...args) => findOutcome(...args).requests.map(({ location }) => location);

  test.each([
    ['contextFile', false, ['systemPrompt', 'systemPrompt', 'systemPrompt', 'systemPrompt']],
    ['message', false, ['transcript', 'transcript', 'absent', 'absent']],
    ['message', true, ['transcript', 'transcript', 'summary', 'summary']],
    ['skill', false, ['absent', 'transcript', 'transcript', 'absent', 'absent']],
    ['unreadSkill', true, ['absent', 'absent', 'absent', 'absent']],
  ])('%s with isRuleSummarized %s has the locations %j', (placement, isRuleSummarized, expected) => {
    expect(listLocations(placement, { isRuleSummarized })).toEqual(expected);
  });

  test('a rule among the kept messages stays in the transcript', () => {
    const compaction = { ...SIZES, keepRecentTokens: 2130, turnNumber: 3 };
    expect(listLocations('skill', { compaction }).at(-1)).toBe('transcript');
  });

  test('a context file adds its tokens to every request', () => {
    expect(findOutcome('contextFile')).toMatchObject({ addedSystemPromptTokens: 138, addedInputTokens: 552 });
  });

  test('the cost of an unread skill is independent of the length of the rule', () => {
    expect(findOutcome('unreadSkill', { rule: 'r' })).toEqual(findOutcome('unreadSkill'));
  });

  test('a summary that repeats the rule adds its tokens to each later request', () => {
    const { addedInputTokens } = findOutcome('message', { isRuleSummarized: true });
    expect(addedInputTokens - findOutcome('message').addedInputTokens).toBe(200);
  });
});
