/** Implements `node:test`. Tests run one at a time, in the order of their definition. */
import assert from 'assert/';
import type { TestResults } from '../host-protocol.ts';
import { formatError, guestProcess } from './globals.ts';
import { callHost, processContext } from './host.ts';

type Body = (context: object, done: (error?: unknown) => void) => unknown;
type HookName = 'before' | 'after' | 'beforeEach' | 'afterEach';
type Options = { skip?: unknown; todo?: unknown };

interface TestNode {
  name: string;
  isSuite: boolean;
  options: Options;
  body?: Body;
  parent?: TestNode;
  hooks: Record<HookName, Body[]>;
  /** A suite's children, until they start. */
  children: TestNode[];
  /** Settles when every child that has started has finished. */
  queue: Promise<unknown>;
  lines: string[];
  failedChildCount: number;
}

const results: TestResults = {
  counts: { tests: 0, suites: 0, pass: 0, fail: 0, skipped: 0, todo: 0 },
  failures: [],
};
const root = createNode([''], true);
let currentSuite = root;
let state: 'unused' | 'running' | 'closing' | 'reported' = 'unused';
/** Rejects the bodies that are awaiting a promise, innermost last. */
const pendingRejections = new Set<(error: unknown) => void>();

function createNode(args: unknown[], isSuite: boolean, parent?: TestNode): TestNode {
  const body = args.find((argument) => typeof argument === 'function') as Body | undefined;
  return {
    name: args.find((argument) => typeof argument === 'string') ?? (body?.name || '<anonymous>'),
    options: { ...(args.find((argument) => typeof argument === 'object') as Options) },
    ...{ isSuite, body, parent, children: [], lines: [], failedChildCount: 0 },
    hooks: { before: [], after: [], beforeEach: [], afterEach: [] },
    queue: Promise.resolve(),
  };
}

const listAncestors = ({ parent }: TestNode): TestNode[] =>
  parent ? [...listAncestors(parent), parent] : [];

async function runBody(body: Body, context: object) {
  const { promise, resolve, reject } = Promise.withResolvers<unknown>();
  pendingRejections.add(reject);
  try {
    const result = body(context, (error) => (error ? reject(error) : resolve(undefined)));
    Promise.resolve(result).then(body.length < 2 ? resolve : undefined, reject);
    await promise;
  } finally {
    pendingRejections.delete(reject);
  }
}

async function runHooks(hooks: Body[], context: object) {
  for (const hook of hooks) await runBody(hook, context);
}

function createMock(implementation: (...args: unknown[]) => unknown = () => {}) {
  const calls: { arguments: unknown[]; result?: unknown }[] = [];
  function mockFunction(this: unknown, ...args: unknown[]) {
    const call = { arguments: args, result: undefined as unknown };
    calls.push(call);
    call.result = implementation.apply(this, args);
    return call.result;
  }
  return Object.assign(mockFunction, {
    mock: { calls, callCount: () => calls.length, resetCalls: () => void calls.splice(0) },
  });
}

const createHookRegistrars = (getNode: () => TestNode) =>
  Object.fromEntries(
    Object.keys(root.hooks).map((name) => [
      name,
      (hook: Body) => void getNode().hooks[name as HookName].push(hook),
    ]),
  );

const createContext = (node: TestNode) => ({
  ...createHookRegistrars(() => node),
  name: node.name,
  assert,
  mock: { fn: createMock },
  test: (...args: unknown[]) => enqueueNode(createNode(args, false, node), node),
  skip: () => void (node.options.skip = true),
  todo: () => void (node.options.todo = true),
  diagnostic: (message: string) => void node.lines.push(`ℹ ${message}`),
});

function enqueueNode(node: TestNode, parent: TestNode) {
  parent.queue = parent.queue.then(() => runNode(node, parent));
  return parent.queue;
}

/** Runs a node's hooks, body and children. Returns the first error, in an array because any value can be thrown. */
async function executeNode(node: TestNode, parent: TestNode): Promise<unknown[]> {
  const context = createContext(node);
  const scopes = node.isSuite ? [] : listAncestors(node);
  const errors: unknown[] = [];
  try {
    await runHooks(parent.hooks.before.splice(0), context);
    await runHooks(
      scopes.flatMap(({ hooks }) => hooks.beforeEach),
      context,
    );
    if (node.body) await runBody(node.body, context);
    for (const child of node.children) void enqueueNode(child, node);
  } catch (error) {
    errors.push(error);
  }
  await node.queue;
  const finalHooks = [...node.hooks.after, ...scopes.toReversed().flatMap(({ hooks }) => hooks.afterEach)];
  await runHooks(finalHooks, context).catch((error: unknown) => errors.push(error));
  return errors;
}

async function runNode(node: TestNode, parent: TestNode) {
  const { namePattern } = processContext;
  const isSelected = [...listAncestors(node), node].some(({ name }) =>
    new RegExp(namePattern ?? '').test(name),
  );
  if (!isSelected && !node.isSuite) return;
  const errors = node.options.skip ? [] : await executeNode(node, parent);
  const { skip, todo } = node.options;
  const hasFailed = (errors.length > 0 || node.failedChildCount > 0) && !todo;
  if (hasFailed) parent.failedChildCount++;
  if (hasFailed && errors.length > 0)
    results.failures.push(`✖ ${node.name}\n${formatError(errors[0]).replace(/^(?=.)/gm, '  ')}`);
  results.counts[node.isSuite ? 'suites' : 'tests']++;
  if (!node.isSuite || errors.length > 0)
    results.counts[hasFailed ? 'fail' : skip ? 'skipped' : todo ? 'todo' : 'pass']++;

  const verdict = `${hasFailed ? '✖' : skip ? '﹣' : '✔'} ${node.name}${skip ? ' # SKIP' : todo ? ' # TODO' : ''}`;
  const lines =
    node.lines.length > 0 ? [`▶ ${node.name}`, ...node.lines.map((line) => `  ${line}`), verdict] : [verdict];
  if (parent === root) callHost('write', 'stdout', `${lines.join('\n')}\n`);
  else parent.lines.push(...lines);
}

function defineNode(args: unknown[], isSuite: boolean, options: Options = {}) {
  const parent = currentSuite;
  const node = createNode(args, isSuite, parent);
  Object.assign(node.options, options);
  if (state === 'unused') state = 'running';
  // A suite's body runs at once, and only defines its children.
  if (isSuite && !node.options.skip) {
    currentSuite = node;
    try {
      const definition = node.body?.(createContext(node), () => {});
      node.body = () => definition;
    } catch (error) {
      node.body = () => Promise.reject(error);
    }
    currentSuite = parent;
  }
  if (parent === root) return enqueueNode(node, root);
  parent.children.push(node);
  return Promise.resolve();
}

function createDefiner(isSuite: boolean) {
  const createVariant =
    (options?: Options) =>
    (...args: unknown[]) =>
      defineNode(args, isSuite, options);
  return Object.assign(createVariant(), {
    skip: createVariant({ skip: true }),
    todo: createVariant({ todo: true }),
    only: createVariant(),
  });
}

/** Fails the running test with `error`, and returns whether there is one. */
export function failRunningTest(error: unknown): boolean {
  const reject = [...pendingRejections].at(-1);
  reject?.(error);
  return reject !== undefined;
}

/** Fails a test that can never finish, then runs the final hooks, and then reports. Returns whether work is left. */
export function handleIdle(): boolean {
  if (
    failRunningTest(new Error('Promise resolution is still pending but the event loop has already resolved'))
  )
    return true;
  if (state === 'running') {
    state = 'closing';
    runHooks(root.hooks.after, {}).catch((error: unknown) => {
      results.counts.fail++;
      results.failures.push(`✖ after hook\n  ${formatError(error)}`);
    });
    return true;
  }
  if (state === 'closing') {
    state = 'reported';
    callHost('reportTests', results);
    if (results.counts.fail > 0) guestProcess.exitCode = 1;
  }
  return false;
}

const [test, describe] = [createDefiner(false), createDefiner(true)];
export const testModule = Object.assign(
  test,
  createHookRegistrars(() => currentSuite),
  { test, it: test, describe, suite: describe, mock: { fn: createMock } },
);
