import { readExercise } from '../../resources/exercises/read.ts';
import { createObjectSchema, createTextSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';
import { idSchema } from '../prop-schemas.ts';

export const exerciseWidget = defineWidget({
  name: 'Exercise',
  propsSchema: createObjectSchema({ id: idSchema, name: createTextSchema() }),
  minutes: 3,
  needsRuntime: true,
  storedState: 'attempt',
  loadData({ name }, { resources, location }) {
    const exercise = readExercise(resources, resources.exercises.resolveName(name, location));
    return exercise && { ...exercise, name };
  },
  listTasks: ({ title }, id) => [{ kind: 'goal', id, anchor: id, label: title }],
  describeTask: () => ({ category: 'exercise' }),
});
