import type { Bash } from 'just-bash/browser';

type TransformPlugin = Parameters<Bash['registerTransformPlugin']>[0];
type Statement = Parameters<TransformPlugin['transform']>[0]['ast']['statements'][number];
type Command = Statement['pipelines'][number]['commands'][number];
type Redirection = Command['redirections'][number];

export const TERMINAL_PATH = '/dev/terminal';

const createRedirection = (fd: number, operator: Redirection['operator'], target: string): Redirection => ({
  type: 'Redirection',
  fd,
  operator,
  target: { type: 'Word', parts: [{ type: 'Literal', value: target }] },
});

const BOTH_STREAMS = [createRedirection(1, '>>', TERMINAL_PATH), createRedirection(2, '>&', '1')];
const ERROR_STREAM = [createRedirection(2, '>>', TERMINAL_PATH)];

function wrapCommand(command: Command, redirections: Redirection[]): Command {
  const pipeline: Statement['pipelines'][number] = { type: 'Pipeline', commands: [command], negated: false };
  return {
    type: 'Group',
    body: [{ type: 'Statement', pipelines: [pipeline], operators: [], background: false }],
    redirections,
  };
}

/** Returns the statement lists of a compound command, or `undefined` for any other command. */
function listBodies(command: Command): Statement[][] | undefined {
  if (command.type === 'FunctionDef') return [];
  if (command.type === 'If')
    return [...command.clauses.flatMap(({ condition, body }) => [condition, body]), command.elseBody ?? []];
  if (command.type === 'Case') return command.items.map(({ body }) => body);
  if (command.type === 'While' || command.type === 'Until') return [command.condition, command.body];
  return 'body' in command ? [command.body] : undefined;
}

function redirectStatements(statements: Statement[]) {
  for (const pipeline of statements.flatMap(({ pipelines }) => pipelines)) {
    pipeline.commands = pipeline.commands.map((command, index, { length }) => {
      if (index < length - 1)
        return pipeline.pipeStderr?.[index] ? command : wrapCommand(command, ERROR_STREAM);
      const bodies = command.redirections.some(({ operator }) => operator.includes('>'))
        ? undefined
        : listBodies(command);
      if (bodies) bodies.forEach(redirectStatements);
      // A group would undo the redirections of `exec` when it ends.
      const isExec =
        command.type === 'SimpleCommand' &&
        command.name?.parts.some((part) => part.type === 'Literal' && part.value === 'exec');
      return bodies || isExec ? command : wrapCommand(command, BOTH_STREAMS);
    });
  }
}

/**
 * just-bash returns all of stdout and all of stderr when a script ends. This plugin makes each command append both to
 * `TERMINAL_PATH` instead, so that they arrive in order and survive a timeout. Nested scripts are left as they are.
 */
export function createTerminalRedirectionPlugin(): TransformPlugin {
  let isNested = false;
  return {
    name: 'terminal-redirection',
    transform({ ast }) {
      if (!isNested) redirectStatements(ast.statements);
      isNested = true;
      return { ast };
    },
  };
}
