import { PYTHON_FILES } from '#lib/loop-project/python-files.ts';
import { TYPESCRIPT_FILES } from '#lib/loop-project/typescript-files.ts';
import { PARTS } from '#machines/levels/parts/registry.ts';
import {
  LOOP_FILE_NAMES,
  type CodeByLanguage,
  type Level,
  type Scenario,
  type ScenarioCall,
  type ScenarioTurn,
} from '#machines/levels/scenario.ts';
import { executeEdit, type Edit } from '#machines/tools/edit.ts';
import type { Language } from '#machines/types/run-script.ts';
import type { YamlFile } from '../../yaml/yaml-file.ts';
import type { CourseResources } from '../course-resources.ts';
import { LANGUAGE_KEYS, resolveLanguages } from './languages.ts';
import { levelSchema, type ScenarioEntry, type TurnEntry } from './schema.ts';

/** The files of the downloaded project, which every site's scripts contain. */
export const BUNDLED_FILES = { python: PYTHON_FILES, javascript: TYPESCRIPT_FILES };

export interface LoadedLevel {
  /** The only member that a site may contain. */
  level: Level;
  yaml: YamlFile;
  /** Unlike those of `level`, `starter` and `solution` include unpublished code. */
  starter: CodeByLanguage;
  solution: CodeByLanguage;
  isSolutionPublished: boolean;
  otherSolutions: { language: Language; code: string }[];
  wrongLoops: { language: Language; code: string; message: string }[];
}

function convertCall({
  read,
  bash,
  tool,
  args,
  rawArguments,
  output = '',
  exit,
  confirm,
  aborts,
}: TurnEntry['calls'][number]): ScenarioCall {
  const target = read
    ? { tool: 'read', args: { path: read } }
    : bash
      ? { tool: 'bash', args: { command: bash } }
      : { tool: tool ?? '', args };
  return {
    ...target,
    rawArguments,
    confirm,
    aborts,
    recording: target.tool === 'bash' ? { output, exitCode: exit } : undefined,
  };
}

const convertTurn = ({ say, calls, errors, cutOff, refuses, ...userMessages }: TurnEntry): ScenarioTurn => ({
  ...userMessages,
  text: say,
  calls: calls.map(convertCall),
  errors: errors.map(({ status, retryAfter, always, aborts }) => ({
    status: status === 'none' ? 0 : status,
    retryAfterSeconds: retryAfter,
    isPersistent: always,
    aborts,
  })),
  isCutOff: cutOff,
  isRefusal: refuses,
});

const convertScenario = ({ turns, repeat, window, added, ...scenario }: ScenarioEntry): Scenario => ({
  ...scenario,
  turns: turns.map(convertTurn),
  repeat: repeat?.map(convertTurn),
  contextWindow: window,
  isAdded: added,
});

/** Returns `source` if it is code, or else applies its edits to `base`. */
function resolveCode(
  source: string | Edit[],
  base: string,
  yaml: YamlFile,
  path: (string | number)[],
): string | undefined {
  if (typeof source === 'string') return source;
  const { text, changes } = executeEdit({ path: 'code', edits: source }, new Map([['code', base]]));
  return (
    changes?.[0]?.after ??
    yaml.addError(
      path,
      `These edits do not apply: ${text}`,
      'Each oldText must occur exactly once in the code that it edits.',
    )
  );
}

/** `laterNames` are the levels whose `after` led to this one. */
export function readLevel(
  resources: CourseResources,
  name: string | undefined,
  laterNames: string[] = [],
): LoadedLevel | undefined {
  const yaml = name === undefined ? undefined : resources.levels.readFile(name);
  const file = yaml?.parse(levelSchema);
  if (name === undefined || !yaml || !file) return undefined;
  const previousName = file.after && resources.levels.resolveName(file.after, yaml.getLocation(['after']));
  if (previousName && [name, ...laterNames].includes(previousName))
    return yaml.addError(
      ['after'],
      `"${file.after}" comes after this level, so "after" is circular.`,
      'Give one of these levels "starter" instead.',
    );
  const loadedPrevious = previousName ? readLevel(resources, previousName, [name, ...laterNames]) : undefined;
  if (file.after && !loadedPrevious) return undefined;
  const previous = loadedPrevious?.level;

  const part = file.part === 'loop' ? undefined : file.part;
  if (previous && previous.part !== part)
    return yaml.addError(
      ['after'],
      `"${file.after}" is a level of another part.`,
      'Give this level "starter" instead.',
    );
  const fileNames = PARTS[file.part]?.fileNames ?? LOOP_FILE_NAMES;
  const languages = resolveLanguages(file, yaml, previous);
  if (!languages) return undefined;
  const isPreviousPublished = loadedPrevious?.isSolutionPublished ?? true;
  const isSolutionPublished = file.publishSolution ?? isPreviousPublished;
  if (isSolutionPublished && !isPreviousPublished)
    return yaml.addError(
      ['publishSolution'],
      `This solution also solves "${file.after}", whose solution is unpublished.`,
      'Remove "publishSolution" from one of these levels.',
    );
  const starter: CodeByLanguage = {};
  const solution: CodeByLanguage = {};
  for (const language of languages) {
    const key = LANGUAGE_KEYS[language];
    starter[language] = file.starter?.[key] ?? loadedPrevious?.solution[language] ?? '';
    const source = file.solution?.[key] ?? BUNDLED_FILES[language][fileNames[language]] ?? '';
    solution[language] = resolveCode(source, starter[language], yaml, ['solution', key]);
  }
  if (languages.some((language) => solution[language] === undefined)) return undefined;
  const resolveVariant = (languageKey: string, variant: string | Edit[], path: (string | number)[]) => {
    const language: Language = languageKey === 'python' ? 'python' : 'javascript';
    const base = solution[language];
    if (base === undefined)
      yaml.addError(
        [...path.slice(0, -1), 'language'],
        `This level has no ${languageKey} solution.`,
        'Remove this entry, or add that language to the level.',
      );
    return { language, code: (base && resolveCode(variant, base, yaml, path)) ?? '' };
  };
  const wrongLoops = file.wrongLoops.map(({ language, edits, message }, index) => ({
    ...resolveVariant(language, edits, ['wrongLoops', index, 'edits']),
    message,
  }));
  const otherSolutions = file.otherSolutions.map(({ language, code }, index) =>
    resolveVariant(language, code, ['otherSolutions', index, 'code']),
  );
  const ownScenarios = part
    ? Object.entries(file.tests).map(([test, scenarioName]) => ({ name: scenarioName, part, test }))
    : file.scenarios.map(convertScenario);
  const level: Level = {
    name,
    part,
    fileNames,
    title: file.title,
    hints: file.hints,
    previousNames: previous ? [previous.name, ...previous.previousNames] : [],
    scenarios: [...ownScenarios, ...(previous?.scenarios ?? [])],
    ownScenarioCount: ownScenarios.length,
    addedScenarioCount:
      file.scenarios.filter(({ added }) => added).length + (previous?.addedScenarioCount ?? 0),
    languages,
    starter: file.starter || isPreviousPublished ? starter : {},
    solution: isSolutionPublished ? solution : {},
  };
  return { level, yaml, starter, solution, isSolutionPublished, otherSolutions, wrongLoops };
}
