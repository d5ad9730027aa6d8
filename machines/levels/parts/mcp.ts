import { countTokens } from '../../trace/token-counter.ts';
import { quoteValue, ScenarioFailure } from '../failure.ts';
import { createMcpServer, createTextResult, EXIT_MESSAGE, type ToolDefinition } from './mcp-server.ts';
import { callLearner, HostError, LearnerFunction, type Part, type Procedure } from './part.ts';

interface LoadedTool {
  schema: { type: string; function: { name: string; description?: string; parameters: unknown } };
  run: LearnerFunction;
}

const BUILT_IN_NAMES = ['read', 'write', 'edit', 'bash'];

/** The description identifies the tool, whatever name the learner's code gives it. */
const defineTool = (name: string, id: string | number): ToolDefinition => ({
  name,
  description: `Runs ${name} (${id}).`,
  inputSchema: { type: 'object', properties: { query: { type: 'string' } }, required: ['query'] },
});

function* loadTools(servers: unknown[], warnings: unknown[] = []): Procedure<LoadedTool[]> {
  const value = yield* callLearner('loadTools', servers, (text: unknown) => void warnings.push(text));
  return Object.entries<LoadedTool>(Object(value)).map(([name, tool]) => {
    if (
      !(tool?.run instanceof LearnerFunction) ||
      tool.schema?.type !== 'function' ||
      tool.schema.function?.name !== name
    )
      throw new ScenarioFailure('mcp.wrongShape', { name: quoteValue(name) });
    if (!/^[\w-]{1,64}$/.test(name)) throw new ScenarioFailure('mcp.invalidName', { name: quoteValue(name) });
    if (BUILT_IN_NAMES.includes(name)) throw new ScenarioFailure('mcp.builtInName', { name });
    return tool;
  });
}

function findTool(tools: LoadedTool[], { name, description }: ToolDefinition, key = 'missingTool') {
  const tool = tools.find(({ schema }) => String(schema.function.description).includes(description!));
  if (!tool) throw new ScenarioFailure(`mcp.${key}`, { name });
  if (Object(tool.schema.function.parameters).properties?.query?.type !== 'string')
    throw new ScenarioFailure('mcp.wrongParameters', { name });
  return tool;
}

function* checkOutput(tool: LoadedTool, query: string, ...expectedTexts: string[]): Procedure<string> {
  const output = yield* callLearner(tool.run, { query });
  for (const expected of expectedTexts)
    if (typeof output !== 'string' || !output.includes(expected))
      throw new ScenarioFailure('mcp.wrongOutput', {
        expected: quoteValue(expected),
        actual: quoteValue(output),
      });
  return String(output);
}

function* checkError(tool: LoadedTool, query: string, expected: string, key: string): Procedure {
  const ending = yield { target: tool.run, args: [{ query }] };
  if ('value' in ending) throw new ScenarioFailure(`mcp.${key}`, { actual: quoteValue(ending.value) });
  if (!ending.error.includes(expected))
    throw new ScenarioFailure('mcp.errorTextLost', { expected: quoteValue(expected), error: ending.error });
}

function* loadOneTool(seed: number, callTool: (query: string) => object): Procedure<LoadedTool> {
  const definition = defineTool('create_issue', seed);
  return findTool(
    yield* loadTools([createMcpServer({ name: 'tracker', pages: [[definition]], callTool })]),
    definition,
  );
}

export const mcpPart: Part = {
  fileNames: { python: 'mcp_tools.py', javascript: 'mcp-tools.ts' },
  tests: {
    *listAndCall({ seed }) {
      const definitions = [defineTool(`search_${seed}`, seed), defineTool('get_page', seed)];
      const pages = [[...definitions, { name: 'undocumented', inputSchema: { type: 'object' } }]];
      const tools = yield* loadTools([createMcpServer({ name: 'docs', pages })]);
      for (const definition of definitions)
        yield* checkOutput(findTool(tools, definition), `q${seed}`, `docs/${definition.name}(q${seed})`);
    },
    *pagination({ seed }) {
      const pages = ['first', 'second', 'third', 'fourth'].map((name) => [defineTool(name, seed)]);
      const tools = yield* loadTools([createMcpServer({ name: `wiki${seed}`, pages })]);
      for (const [index, definition] of pages.flat().entries())
        findTool(tools, definition, index === 2 ? 'emptyCursor' : 'missingPage');
    },
    *nameCollisions({ seed }) {
      const longName = `export_${'report_'.repeat(10)}`;
      const names = ['search', 'read', 'issues.list', 'issues_list', `${longName}csv`, `${longName}pdf`];
      const servers = ['docs', `team tracker ${seed}`].map((name) => ({
        name,
        pages: [names.map((toolName) => defineTool(toolName, name))],
      }));
      const tools = yield* loadTools(servers.map(createMcpServer));
      for (const { name, pages } of servers)
        for (const definition of pages.flat())
          yield* checkOutput(
            findTool(tools, definition, 'overwritten'),
            'q',
            `${name}/${definition.name}(q)`,
          );
    },
    *content({ seed }) {
      const data = 'iVBORw0KGgo'.repeat(40);
      const content = [
        { type: 'text', text: `Created issue ${seed}.` },
        { type: 'image', data, mimeType: 'image/png' },
        { type: 'text', text: 'Assigned to nobody.' },
      ];
      const tool = yield* loadOneTool(seed, () => createTextResult('', { content }));
      const output = yield* checkOutput(tool, 'q', `Created issue ${seed}.`, 'Assigned to nobody.');
      if (output.includes(data)) throw new ScenarioFailure('mcp.binaryData');
    },
    *errors({ seed }) {
      const responses: Record<string, object> = {
        tool: createTextResult(`No project has the id ${seed}.`, { isError: true }),
        protocol: { error: { code: -32603, message: `Database ${seed} is locked.` } },
        input: { result: { resultType: 'input_required', requestState: 'c3RhdGU' } },
      };
      const tool = yield* loadOneTool(seed, (query) => responses[query] ?? {});
      yield* checkError(tool, 'tool', `No project has the id ${seed}.`, 'errorIgnored');
      yield* checkError(tool, 'protocol', `Database ${seed} is locked.`, 'errorIgnored');
      yield* checkError(tool, 'input', '', 'incompleteResult');
    },
    *serverExit({ seed }) {
      const [definition, name, warnings] = [defineTool('search', seed), `broken${seed}`, [] as unknown[]];
      const servers = [
        { name, pages: [], hasExited: true },
        { name: 'docs', pages: [[definition]] },
      ];
      try {
        findTool(yield* loadTools(servers.map(createMcpServer), warnings), definition);
      } catch (error) {
        throw error instanceof ScenarioFailure ? new ScenarioFailure('mcp.exitNotIsolated', { name }) : error;
      }
      if (!warnings.join().includes(name)) throw new ScenarioFailure('mcp.noWarning', { name });
      let callCount = 0;
      const tool = yield* loadOneTool(seed, () => {
        if (++callCount > 1) throw new ScenarioFailure('mcp.retried');
        throw new HostError(EXIT_MESSAGE);
      });
      yield* checkError(tool, 'q', '', 'exitHidden');
    },
    *schemaCost({ seed }) {
      const icons = [{ src: `data:image/png;base64,${'iVBORw0KGgo'.repeat(50)}` }];
      const definitions = Array.from({ length: 40 }, (_, index) => ({
        ...defineTool(`query_${index}`, seed),
        icons,
      }));
      const allowed = [definitions[seed % 20]!, definitions[20 + (seed % 20)]!];
      const tools = yield* loadTools([
        createMcpServer({
          name: 'database',
          pages: [definitions],
          allowedTools: allowed.map(({ name }) => name),
        }),
        createMcpServer({ name: 'disabled', pages: [[defineTool('search', seed)]], allowedTools: [] }),
      ]);
      for (const definition of allowed) findTool(tools, definition);
      const json = JSON.stringify(tools.map(({ schema }) => schema));
      const values = { toolCount: tools.length, tokenCount: countTokens(json) };
      if (tools.length > allowed.length) throw new ScenarioFailure('mcp.notFiltered', values);
      if (json.includes(icons[0]!.src)) throw new ScenarioFailure('mcp.extraFields', values);
    },
  },
};
