import { callLearner, type Part } from './part.ts';
import { BASH_TESTS } from './tools/bash-tests.ts';
import { FILE_TESTS } from './tools/file-tests.ts';
import { assertBehavior, callForText, runInProject } from './tools/project.ts';

interface JsonSchema {
  type?: string;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  items?: JsonSchema;
}

/** The type of each parameter, by tool. A name that ends in `?` is optional. */
const PARAMETER_TYPES = {
  read: { path: 'string', 'offset?': 'integer' },
  edit: { path: 'string', edits: 'array' },
  bash: { command: 'string', 'timeout?': 'integer' },
};

function checkParameters(tool: string, schema: JsonSchema | undefined, types: Record<string, string>) {
  assertBehavior(schema?.type === 'object' && Array.isArray(schema.required), 'notObjectSchema', { tool });
  for (const [key, type] of Object.entries(types)) {
    const name = key.replace('?', '');
    const actualType = schema.properties?.[name]?.type;
    assertBehavior(actualType === type || (type === 'integer' && actualType === 'number'), 'wrongParameter', {
      tool,
      name,
      type,
    });
    const isRequired = key === name;
    assertBehavior(
      schema.required.includes(name) === isRequired,
      isRequired ? 'notRequired' : 'notOptional',
      { tool, name },
    );
  }
}

export const toolsPart: Part = {
  fileNames: { python: 'tools.py', javascript: 'tools.ts' },
  tests: {
    *schemas() {
      const schemas = yield* callLearner('getSchemas');
      const tools: { name?: string; description?: unknown; parameters?: JsonSchema }[] = [schemas]
        .flat()
        .map((schema) => Object(Object(schema).type === 'function' && Object(schema).function));
      for (const [tool, types] of Object.entries(PARAMETER_TYPES)) {
        const { description, parameters } = tools.find(({ name }) => name === tool) ?? {};
        assertBehavior(parameters, 'noSchema', { tool });
        assertBehavior(typeof description === 'string' && description.trim(), 'noDescription', { tool });
        checkParameters(tool, parameters, types);
        if (tool === 'edit')
          checkParameters('edit.edits.items', parameters.properties?.edits?.items, {
            oldText: 'string',
            newText: 'string',
          });
      }
      assertBehavior(tools.length === Object.keys(PARAMETER_TYPES).length, 'extraSchema');
    },
    ...FILE_TESTS,
    ...BASH_TESTS,
    *systemPrompt({ seed }) {
      const rules = [`Run make check_${seed} before you finish.`, 'Never edit vendor/.'];
      yield* runInProject({ 'AGENTS.md': `${rules.join('\n\n')}\n` }, function* ({ root }) {
        const prompt = yield* callForText('createSystemPrompt', root);
        assertBehavior(
          rules.every((rule) => prompt.includes(rule)),
          'noAgentsFile',
        );
      });
      yield* runInProject({ 'README.md': 'A project.\n' }, function* ({ root }) {
        const prompt = yield* callForText('createSystemPrompt', root);
        assertBehavior(!rules.some((rule) => prompt.includes(rule)), 'staleAgentsFile');
      });
    },
  },
};
