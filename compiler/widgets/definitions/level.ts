import { diffArrays } from 'diff';
import { getCodeKey } from '#lib/progress/level-code.ts';
import { slugify } from '../../fs/names.ts';
import { readLevel } from '../../resources/levels/read.ts';
import { createObjectSchema, createTextSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';
import { idSchema } from '../prop-schemas.ts';

const BASE_MINUTES = 2;
const MINUTES_PER_LINE = 2 / 3;

/** Ignores indentation and blank lines, which take no time to write. */
const listCodeLines = (code: string) => code.split('\n').flatMap((line) => line.trim() || []);

const countWrittenLines = (starter = '', solution = '') =>
  diffArrays(listCodeLines(starter), listCodeLines(solution)).flatMap(({ added, value }) =>
    added ? value : [],
  ).length;

export const levelWidget = defineWidget({
  name: 'Level',
  propsSchema: createObjectSchema({ id: idSchema, name: createTextSchema() }),
  estimateMinutes: ({ writtenLineCount }) => BASE_MINUTES + MINUTES_PER_LINE * writtenLineCount,
  needsRuntime: true,
  getDefaultId: ({ name }) => `level-${slugify(name)}`,
  loadData({ name }, { resources, location }) {
    const loadedLevel = readLevel(resources, resources.levels.resolveName(name, location));
    if (!loadedLevel) return undefined;
    const { level, starter, solution } = loadedLevel;
    const [language] = level.languages;
    return { level, writtenLineCount: countWrittenLines(starter[language], solution[language]) };
  },
  listTasks: ({ level }, id) => [
    {
      kind: 'goal',
      id,
      anchor: id,
      label: level.title,
      isLevel: true,
      inputKeys: level.languages.map((language) => getCodeKey(level.name, language)),
    },
  ],
  describeTask: () => ({ category: 'level' }),
});
