import { z } from 'zod';
import { CACHE_EVENTS } from '#machines/cost/cache-scenario.ts';
import { TRACE_PATTERNS } from '#machines/trace/patterns.ts';
import { createEnumSchema, createObjectSchema, createTextSchema } from '../yaml/schema-helpers.ts';
import { compactionProps, MAX_LAB_TURN_COUNT } from './cost-labs.ts';
import { createCountSchema, modeSchema, runNameSchema } from './prop-schemas.ts';
import { METRICS } from './run-metrics.ts';

const turnNumberSchema = createCountSchema(100_000).optional();

/** The props of `Stat` that select one number. */
export const statQueryProps = {
  of: createEnumSchema([...METRICS, ...TRACE_PATTERNS, 'turn', 'cost', 'uncachedCost', 'runs', 'solved']),
  run: runNameSchema.optional(),
  log: z.literal(true).optional(),
  tasks: createTextSchema().optional(),
  mode: modeSchema.unwrap().optional(),
  limit: createCountSchema(MAX_LAB_TURN_COUNT).optional(),
  event: createEnumSchema(CACHE_EVENTS).optional(),
  before: turnNumberSchema,
  keep: compactionProps.keep.unwrap().optional(),
  summary: compactionProps.summary.unwrap().optional(),
  runNumber: turnNumberSchema,
  turn: turnNumberSchema,
  at: createEnumSchema([...TRACE_PATTERNS, 'highestCost', 'largestResult']).optional(),
};

/** The props in which a second number differs from the first. `null` removes a prop. */
export const statOverridesSchema = z.record(z.string(), z.unknown()).optional();
export const statQuerySchema = createObjectSchema(statQueryProps);

export type StatQuery = z.output<typeof statQuerySchema>;
