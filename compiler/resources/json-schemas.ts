import { z } from 'zod';
import { backlogSchema } from './backlogs/schema.ts';
import { exerciseSchema } from './exercises/schema.ts';
import { agentSchema, runSchema } from './runs/schema.ts';
import { glossarySchema } from './glossary.ts';
import { settingsSchema } from './settings.ts';
import { levelSchema } from './levels/schema.ts';

export const SCHEMA_DIRECTORY = '.schemas';

const YAML_SCHEMAS = {
  course: settingsSchema,
  // A run with `extends` may omit any key that it inherits.
  run: z.union([runSchema, z.looseObject({ extends: z.string() })]),
  glossary: glossarySchema,
  agent: agentSchema,
  backlog: backlogSchema,
  exercise: exerciseSchema,
  level: levelSchema,
};

const toJsonSchema = (schema: z.ZodType) =>
  z.toJSONSchema(schema, { io: 'input', target: 'draft-7', unrepresentable: 'any' });

/** Returns the course-relative path and the content of the JSON Schema for each kind of YAML file. */
export const createJsonSchemaFiles = () =>
  Object.entries(YAML_SCHEMAS).map(
    ([kind, schema]) =>
      [`${SCHEMA_DIRECTORY}/${kind}.json`, `${JSON.stringify(toJsonSchema(schema), null, 2)}\n`] as const,
  );
