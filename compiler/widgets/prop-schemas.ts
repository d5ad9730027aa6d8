import { z } from 'zod';
import { createEnumSchema, createTextSchema } from '../yaml/schema-helpers.ts';

/** Accepts both `step={4}` and `step="4"`. */
export const createCountSchema = (max: number) =>
  z.preprocess(
    (value) => (typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value),
    z.int().min(1).max(max),
  );

/** Accepts both `hide="play, link"` and `hide={['play', 'link']}`. */
export const createListSchema = <Item extends z.ZodType>(itemSchema: Item) =>
  z.preprocess(
    (value) => (typeof value === 'string' ? value.split(',').map((item) => item.trim()) : value),
    z.array(itemSchema).min(1),
  );

export const runNameSchema = createTextSchema();
export const idSchema = z
  .string()
  .regex(/^[\p{L}\p{N}_-]+$/u, 'Use only letters, digits, - and _.')
  .optional();
export const modeSchema = createEnumSchema(['parallel', 'sequential']).default('parallel');
