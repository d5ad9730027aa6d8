import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { diagnosisStrings } from '../../i18n/diagnosis.ts';
import { createTranslator } from '../../i18n/translator.ts';
import {
  createAssistantEntry,
  createLog,
  createResultEntry,
  createUserEntry,
  START,
} from '../fixtures/pi.ts';
import { loadBranch } from '../load-branch.ts';
import { readLog } from '../read.ts';
import { formatSentences } from './finding.ts';
import { getMostExpensiveTurns } from './token-cost.ts';

const t = createTranslator(diagnosisStrings, { language: 'en', strings: {} });
const PROMPT = createUserEntry('Go.');
const COMPACTION = { type: 'compaction', summary: 'Done.', firstKeptEntryId: 'none' };
const FILE_TEXT = 'x = 1\n'.repeat(100);

const createUsage = (input, cacheRead = 0) => ({ usage: { input: input - cacheRead, output: 1, cacheRead } });
const createAnswer = (fields = {}) => createAssistantEntry('Done.', fields);
const createTurn = (tool, args, output = 'ok', fields = {}) => [
  createAssistantEntry([[tool, args]], fields),
  createResultEntry(0, output),
];
const createShellTurn = (command, ...rest) => createTurn('bash', { command }, ...rest);

/** The `parsed` fields of an entry are assigned to it after parsing, as another agent's adapter would set them. */
async function loadEntries(entries, agentName = 'Pi') {
  const records = entries.flat();
  const log = await readLog(new Blob([createLog(records)]));
  for (const entry of log.parents.keys()) Object.assign(entry, records[entry.line - 2].parsed);
  return loadBranch({ ...log, agentName }, 0, '', () => {});
}
const createSilentEntry = (parsed) => ({ type: 'usage', parsed });
const UNRECOGNIZED_RECORD = createSilentEntry({ unrecognizedType: 'novel' });

/** Returns the summary and then each piece of evidence, or `undefined` if there is no such finding. */
async function describeFinding(kind, entries, agentName) {
  const finding = (await loadEntries(entries, agentName)).diagnosis.findings.find(
    (candidate) => candidate.kind === kind,
  );
  return (
    finding && [
      formatSentences([finding.summary], t),
      ...finding.evidence.map(({ turn, sentences }) => `${turn}: ${formatSentences(sentences, t)}`),
    ]
  );
}

describe('token attribution', () => {
  const LARGE_RESULT_LOG = [
    PROMPT,
    createShellTurn('cat big', 'x'.repeat(40_000), createUsage(1001)),
    createShellTurn('ls', 'a', createUsage(11_100)),
    createShellTurn('pwd', '/', createUsage(11_200)),
    COMPACTION,
    createAnswer(createUsage(1099)),
  ];

  test('counts a result in each request until a compaction removes it', async () => {
    expect(await describeFinding('largeMessages', LARGE_RESULT_LOG)).toEqual([
      'One message accounts for about 82% of all input.',
      '1: The result of “bash cat big” is 40 kB. It was sent 2 times: about 82% of all input.',
    ]);
    expect((await loadEntries(LARGE_RESULT_LOG)).diagnosis.tokensBySource).toMatchObject({
      systemPrompt: 4000,
      shellResults: 20_001,
    });
  });

  test('stops counting a result at a context edit', async () => {
    const edit = { type: 'context_edit', targetId: 'e2', replacement: null };
    const entries = LARGE_RESULT_LOG.toSpliced(3, 0, edit);
    expect((await loadEntries(entries)).diagnosis.tokensBySource.shellResults).toBe(10_001);
  });

  test('gives non-negative parts that add up to the recorded total', async () => {
    const turn = fc.record({ length: fc.nat(9000), input: fc.nat(5000), compacts: fc.boolean() });
    const property = fc.asyncProperty(fc.array(turn, { minLength: 1, maxLength: 12 }), async (turns) => {
      const entries = turns.map(({ length, input, compacts }) => [
        ...createShellTurn('ls', 'x'.repeat(length), createUsage(input)),
        ...(compacts ? [COMPACTION] : []),
      ]);
      const parts = Object.values((await loadEntries([PROMPT, ...entries])).diagnosis.tokensBySource ?? {});
      expect(parts.filter((tokens) => !(tokens >= 0))).toEqual([]);
      expect(parts.reduce((sum, tokens) => sum + tokens, 0)).toBe(
        turns.reduce((sum, { input }) => sum + input, 0),
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test('is absent if the log records no usage', async () => {
    const { diagnosis } = await loadEntries([PROMPT, createAnswer({ usage: undefined })]);
    expect([diagnosis.findings, diagnosis.tokensBySource]).toEqual([[], undefined]);
  });
});

describe('cache misses', () => {
  const createCachedTurns = () => [
    PROMPT,
    createShellTurn('ls', 'a', { ...createUsage(9000), model: 'large' }),
    createAnswer({ ...createUsage(9100, 9000), model: 'large' }),
  ];
  const LATE_PROMPT = { ...PROMPT, timestamp: new Date(START + 20.5 * 60_000).toISOString() };

  test.each([
    [[LATE_PROMPT], 'large', 'It came 20 minutes after that one ended.'],
    [[PROMPT], 'small', 'The model changed from large to small.'],
    [[COMPACTION, PROMPT], 'large', 'It followed a compaction.'],
    [[PROMPT], 'large', 'It followed a message from you.'],
    [[], 'large', 'The log shows no pause of 5 minutes, model change or compaction before it.'],
  ])('name what preceded them, case %#', async (entries, model, expected) => {
    const log = [...createCachedTurns(), ...entries, createAnswer({ ...createUsage(9200), model })];
    expect(await describeFinding('cacheMisses', log)).toEqual([
      'One model call missed some or all of the prompt cache.',
      `3: 0 of 9,200 input tokens came from the cache, and the previous request had 9,100. ${expected}`,
    ]);
  });

  test('do not include the first request, new text, or a provider without a cache', async () => {
    const grownLog = [...createCachedTurns(), PROMPT, createAnswer(createUsage(50_000, 9100))];
    const uncachedLog = [PROMPT, createAnswer(createUsage(9000)), PROMPT, createAnswer(createUsage(9100))];
    expect(await describeFinding('cacheMisses', grownLog)).toBeUndefined();
    expect(await describeFinding('cacheMisses', uncachedLog)).toBeUndefined();
  });
});

test('repeats say where a repeat check would have stopped the run', async () => {
  const turns = ['a', 'a', 'a', 'b', 'a', 'b'].map((command) => createShellTurn(command));
  expect(await describeFinding('repeatedCalls', [PROMPT, ...turns, createAnswer()])).toEqual([
    '3 turns repeated the tool calls of a recent turn.',
    '3: “bash a” repeats turn 2. A repeat check that stops at the second repeat would have ended the run here, 4 turns early.',
    '2: “bash a” repeats turn 1.',
    '6: “bash b” repeats turn 4, and the model is alternating between two turns.',
  ]);
});

test('a read is unchanged only if its text is equal and no compaction came between', async () => {
  const read = (text) => createTurn('read', { path: 'a.py' }, text);
  const runTwice = (command) => [createShellTurn(command, FILE_TEXT), createShellTurn(command, FILE_TEXT)];
  const entries = [
    PROMPT,
    read(FILE_TEXT),
    read(FILE_TEXT),
    read(`${FILE_TEXT}y`),
    COMPACTION,
    read(`${FILE_TEXT}y`),
  ];
  expect(
    await describeFinding('unchangedReads', [...entries, ...runTwice('cat b.py'), ...runTwice('ls')]),
  ).toEqual([
    '2 reads returned text that the model had already received.',
    '2: “read a.py” returned the same text as in turn 1.',
    '6: “bash cat b.py” returned the same text as in turn 5.',
  ]);
});

test('an edit of code is unchecked if no check follows it in its run', async () => {
  const write = (path) => createTurn('write', { path, content: '' });
  const checkedRun = [PROMPT, write('a.py'), createShellTurn('pytest'), write('README.md'), createAnswer()];
  expect(await describeFinding('uncheckedEdits', checkedRun)).toBeUndefined();
  const uncheckedRun = [PROMPT, createShellTurn('pytest'), write('b.py'), createAnswer()];
  expect((await describeFinding('uncheckedEdits', [...checkedRun, ...uncheckedRun])).slice(1)).toEqual([
    '6: No check follows “write b.py” in its run.',
  ]);
});

test('a step limit stops only a run that exceeds it', async () => {
  const createRun = (turnCount) => [
    PROMPT,
    ...Array.from({ length: turnCount - 1 }, (_, index) => createShellTurn(`ls ${index}`)),
    createAnswer(),
  ];
  expect(await describeFinding('longRun', [...createRun(25), ...createRun(27)])).toEqual([
    'A step limit of 25 turns would have stopped one run.',
    '50: The limit falls here, and the run took 2 more turns.',
  ]);
});

test('a message that is typed during a request does not end the run', async () => {
  const createEntries = (requestSecond) => [
    PROMPT,
    createTurn('write', { path: 'a.py', content: '' }),
    createUserEntry('Next.', { timestamp: START + 3000 }),
    createShellTurn('npm run build', 'ok', { timestamp: START + requestSecond * 1000 }),
  ];
  expect(await describeFinding('uncheckedEdits', createEntries(2))).toBeUndefined();
  expect(await describeFinding('uncheckedEdits', createEntries(3))).toBeDefined();
});

describe('unrecognised records and tools', () => {
  const write = createTurn('write', { path: 'a.py', content: '' });
  const read = createTurn('read', { path: 'a.py' }, FILE_TEXT);
  const unrecognizedCall = createTurn('run_ci', {});
  const createTurns = (name) => Array.from({ length: 15 }, (_, index) => createShellTurn(name + index));

  test.each([
    ['text(1 + 1);', {}],
    ['await tools[name]();', { exec: 1 }],
  ])('include the script %s only if it can call a tool', async (input, expected) => {
    const { diagnosis } = await loadEntries([PROMPT, createTurn('exec', { input })]);
    expect(diagnosis.unrecognized.tools).toEqual(expected);
  });

  test.each(['Agent', 'spawn_agent', 'wait_agent'])('exclude the subagent tool %s', async (tool) => {
    const { diagnosis } = await loadEntries([PROMPT, createTurn(tool, {})]);
    expect(diagnosis.unrecognized.tools).toEqual({});
    expect(diagnosis.notes).toMatchObject([{ key: 'withheldForSubagents' }]);
  });

  test('are counted', async () => {
    const entries = [PROMPT, UNRECOGNIZED_RECORD, unrecognizedCall, unrecognizedCall, createTurn('grep', {})];
    const { diagnosis } = await loadEntries(entries);
    expect(diagnosis.unrecognized).toEqual({ records: { novel: 1 }, tools: { run_ci: 2 } });
    expect(formatSentences(diagnosis.notes, t)).toMatch(
      /^One record .*: novel\. 2 calls .*: run_ci\. Findings/,
    );
  });

  test.each([
    ['uncheckedEdits', [write], UNRECOGNIZED_RECORD, [createAnswer()]],
    ['uncheckedEdits', [write], unrecognizedCall, [createAnswer()]],
    ['uncheckedEdits', [write], createTurn('Agent', {}), [createAnswer()]],
    ['repeatedCalls', [read], UNRECOGNIZED_RECORD, [read]],
    ['unchangedReads', [read], UNRECOGNIZED_RECORD, [read]],
    ['longRun', createTurns('a'), UNRECOGNIZED_RECORD, createTurns('b')],
  ])('withhold %s only where they could falsify it, case %#', async (kind, before, unrecognized, after) => {
    expect(await describeFinding(kind, [PROMPT, ...before, unrecognized, ...after])).toBeUndefined();
    expect(await describeFinding(kind, [PROMPT, unrecognized, ...before, ...after])).toBeDefined();
  });
});

test.each([
  ['is reported if it is far larger than a built-in one', [], 80_000, true],
  ['is not reported at a built-in size', [], 35_000, false],
  ['is not reported if its excess costs little', [], 42_000, false],
  ['is not reported after an unrecognised record', [UNRECOGNIZED_RECORD], 80_000, false],
  [
    'is not reported if history is missing',
    [createSilentEntry({ notice: 'historyElsewhere' })],
    80_000,
    false,
  ],
])('a system prompt %s', async (_, entries, inputTokens, expected) => {
  const log = [...entries, PROMPT, createAnswer(createUsage(inputTokens))];
  expect((await describeFinding('largeSystemPrompt', log, 'Claude Code')) !== undefined).toBe(expected);
});

test.each([
  ['Pi', true],
  ['Claude Code', false],
  ['An unmeasured agent', false],
])(
  'a system prompt of 30,000 tokens is compared with the built-in one of %s',
  async (agentName, expected) => {
    const log = [PROMPT, createAnswer(createUsage(30_000))];
    expect((await describeFinding('largeSystemPrompt', log, agentName)) !== undefined).toBe(expected);
  },
);

test.each([
  ['uncached', 0, '27% of this session’s cost'],
  ['cached', 30_000, undefined],
])('a system prompt is charged at the %s price', async (_, cachedTokens, expected) => {
  const log = [
    PROMPT,
    createShellTurn('ls', 'a', createUsage(30_000, cachedTokens)),
    createAnswer(createUsage(170_000, cachedTokens)),
  ];
  const description = String(await describeFinding('largeSystemPrompt', log));
  expect(description.match(/\d+% of this session’s cost/)?.[0]).toBe(expected);
});

test("a subagent's tokens are in the total, under their own source", async () => {
  const subagentEntry = { type: 'usage', kind: 'subagent', ...createUsage(9000) };
  const { usage, diagnosis } = await loadEntries([PROMPT, subagentEntry, createAnswer()]);
  expect([usage.inputTokens, diagnosis.tokensBySource.subagents]).toEqual([10_000, 9000]);
});

test('without a recorded cost, an uncached turn outranks a larger cached one', async () => {
  const entries = [
    PROMPT,
    createShellTurn('ls', 'a', createUsage(20_000)),
    createAnswer(createUsage(21_000, 20_000)),
  ];
  expect(getMostExpensiveTurns((await loadEntries(entries)).playback.trace).items).toMatchObject([
    { turn: { number: 1 }, uncachedTokens: 20_000, cachedTokens: 0 },
    { turn: { number: 2 }, uncachedTokens: 1000, cachedTokens: 20_000 },
  ]);
});

test('the note on a continued history names its thread', async () => {
  const entry = createSilentEntry({ notice: 'historyElsewhere', threadId: 'thread-1' });
  const { diagnosis } = await loadEntries([entry, PROMPT, createAnswer()]);
  expect(formatSentences(diagnosis.notes, t)).toContain('history of thread thread-1,');
});

test('the advice on cache misses covers compactions', () => {
  expect(t('cacheMissesAdvice')).toContain('after a compaction is expected');
});
