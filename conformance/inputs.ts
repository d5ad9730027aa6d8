import * as fc from 'fast-check';
import { inputSchema, type Input } from './format.ts';

// Few distinct durations make equal timestamps common, which exposes ordering bugs.
const durationArbitrary = fc.constantFrom(0, 50, 100, 100, 150, 200, 300);
const createOptionalArbitrary = <T>(value: fc.Arbitrary<T>, inverseProbability: number) =>
  fc.oneof({ weight: inverseProbability - 1, arbitrary: fc.constant(undefined) }, value);
const createFlagArbitrary = (inverseProbability: number) =>
  createOptionalArbitrary(fc.constant(true), inverseProbability);

const edits = [{ oldText: 'x', newText: 'y' }];
const validRequestArbitrary = fc.constantFrom(
  { tool: 'read', args: { path: 'a.py' } },
  { tool: 'bash', args: { command: 'run' } },
  { tool: 'edit', args: { path: 'a.py', edits } },
  { tool: 'edit', args: { path: 'b.py', edits } },
  { tool: 'write', args: { path: './a.py', content: 'z' } },
  { tool: 'finish', args: {} },
);
const edgeCaseRequestArbitrary = fc.oneof(
  fc.constantFrom({ tool: 'ask', args: {} }, { tool: 'lookup', args: {} }, { tool: 'constructor', args: {} }),
  fc
    .constantFrom<unknown>(7, '7', 'x', '', true, null, undefined, [], ['x'], {}, edits, edits[0])
    .chain((value) =>
      fc.constantFrom(
        { tool: 'read', args: { path: value } },
        { tool: 'read', args: { path: 'a.py', limit: value } },
        { tool: 'edit', args: { path: 'a.py', edits: value } },
      ),
    ),
);

const callArbitrary = fc.record({
  request: fc.oneof({ weight: 4, arbitrary: validRequestArbitrary }, edgeCaseRequestArbitrary),
  ms: durationArbitrary,
  isError: createFlagArbitrary(6),
  throws: createOptionalArbitrary(fc.constant('ENOENT'), 8),
  terminate: createFlagArbitrary(4),
  ignoresAbort: createFlagArbitrary(6),
  gate: createOptionalArbitrary(
    fc.record({
      ms: createOptionalArbitrary(durationArbitrary, 2),
      block: createFlagArbitrary(2),
      terminate: createFlagArbitrary(3),
    }),
    5,
  ),
});

const responseArbitrary = fc.record({
  ms: durationArbitrary,
  text: fc.constantFrom('', 'text'),
  calls: fc.array(callArbitrary, { maxLength: 4 }),
  stop: createOptionalArbitrary(fc.constantFrom('stop', 'toolUse', 'length', 'error', 'aborted'), 7),
});

const queueModeArbitrary = fc.constantFrom('one-at-a-time', 'all');

/** Generates inputs that satisfy `inputSchema`. */
export const inputArbitrary: fc.Arbitrary<Input> = fc
  .record({
    mode: fc.constantFrom('parallel', 'parallel', 'sequential'),
    steeringMode: queueModeArbitrary,
    followUpMode: queueModeArbitrary,
    fileQueue: fc.boolean(),
    endAfterTurn: createOptionalArbitrary(fc.integer({ min: 1, max: 4 }), 8),
    responses: fc.array(responseArbitrary, { minLength: 1, maxLength: 6 }),
    interjections: fc.array(
      fc.record({
        triggerIndex: fc.nat(),
        after: createOptionalArbitrary(durationArbitrary, 2),
        do: fc.constantFrom('steer', 'steer', 'followUp', 'followUp', 'prompt', 'dequeue', 'abort', 'escape'),
      }),
      { maxLength: 6 },
    ),
  })
  .map((generated) => {
    const eventNames = ['user_message', 'agent_start:1', 'agent_end:1', 'agent_end:1', 'before_prompt'];
    const responses = generated.responses.map((response, turnIndex) => {
      for (const event of ['turn_start', 'assistant_start', 'assistant_end', 'turn_end']) {
        eventNames.push(`${event}:${turnIndex + 1}`);
      }
      const calls = response.calls.map(({ request, ...rest }, index) => {
        const id = `c${turnIndex + 1}.${index + 1}`;
        eventNames.push(`tool_start:${id}`, `tool_end:${id}`, `tool_result:${id}`);
        return { id, ...request, ...rest };
      });
      return { ...response, calls };
    });
    const interjections = generated.interjections.map(({ triggerIndex, ...action }, index) => ({
      ...action,
      on: eventNames[triggerIndex % eventNames.length],
      text: ['steer', 'followUp', 'prompt'].includes(action.do) ? `M${index}` : undefined,
    }));
    const tools = { finish: {}, ask: { executionMode: 'sequential' } };
    return inputSchema.parse(
      JSON.parse(JSON.stringify({ ...generated, prompt: 'task', responses, interjections, tools })),
    );
  });
