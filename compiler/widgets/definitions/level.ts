import { getCodeKey, LANGUAGES } from '#lib/progress/level-code.ts';
import { slugify } from '../../fs/names.ts';
import { readLevel } from '../../resources/levels/read.ts';
import { createObjectSchema, createTextSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';
import { idSchema } from '../prop-schemas.ts';

export const levelWidget = defineWidget({
  name: 'Level',
  propsSchema: createObjectSchema({ id: idSchema, name: createTextSchema() }),
  minutes: 5,
  needsRuntime: true,
  getDefaultId: ({ name }) => `level-${slugify(name)}`,
  loadData({ name }, { resources, location }) {
    const loadedLevel = readLevel(resources, resources.levels.resolveName(name, location));
    return loadedLevel && { level: loadedLevel.level };
  },
  listTasks: ({ level }, id) => [
    {
      kind: 'goal',
      id,
      anchor: id,
      label: level.title,
      isLevel: true,
      inputKeys: LANGUAGES.map((language) => getCodeKey(level.name, language)),
    },
  ],
  describeTask: () => ({ category: 'level' }),
});
