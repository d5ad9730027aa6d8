import { convertToolSchemas } from '../../request/preamble.ts';
import { PI_TOOLS } from '../../tools/registry.ts';
import { quoteValue, ScenarioFailure } from '../failure.ts';
import { SYSTEM_PROMPT } from '../scenario.ts';
import {
  callLearner,
  createAsyncFunction,
  createObject,
  HostValue,
  LearnerFunction,
  type Callback,
  type Part,
  type Procedure,
  type TestContext,
} from './part.ts';
import { createMutatingFunction, playScriptedRun } from './scripted-run.ts';

type Members = Record<string, unknown>;

/** What the learner's tool passed to the loop. */
interface Child {
  tools: Members;
  prompt: string;
  session: Members;
}

/** The child's run. It returns why it ended, if that is not `done`. */
type ChildScript = (child: Child) => Procedure<string | void>;

const getMembers = (value: unknown): Members =>
  Object(value instanceof HostValue ? value.fields.members : value);

/** Calls a member of the child's session, which is either the parent's callback or the learner's function. */
function* callMember({ session }: Child, name: string, ...args: unknown[]): Procedure<unknown> {
  const member = session[name];
  if (member instanceof LearnerFunction) return yield* callLearner(member, ...args);
  return ((member instanceof HostValue ? member.fields.callback : member) as Callback)(...(args as never[]));
}

/** A main agent in mid-run, with the learner's tool. */
class Parent {
  isAborted = false;
  steering: string[] = [];
  followUps: string[] = [];
  questionCount = 0;
  childCount = 0;
  readonly context: TestContext;
  readonly #messages = new HostValue('list', {
    items: [
      { role: 'system', content: SYSTEM_PROMPT },
      { role: 'user', content: 'Fix the search bug.' },
      { role: 'assistant', content: 'I will delegate the reading.' },
    ],
  });
  readonly #session: Members;
  readonly #script?: ChildScript;

  constructor(context: TestContext, script?: ChildScript) {
    this.context = context;
    this.#script = script;
    this.#session = {
      model: `model-${context.seed}`,
      messages: this.#messages,
      maxTurns: 20,
      contextWindow: 50_000,
      takeSteering: () => this.steering.splice(0),
      takeFollowUps: () => this.followUps.splice(0),
      isAborted: () => this.isAborted,
      confirm: createAsyncFunction(() => {
        this.questionCount++;
        return false;
      }),
    };
  }

  get report() {
    return `The index is saved in index-${this.context.seed}-${this.childCount}.json.`;
  }

  /** Returns the main agent's tools. */
  *createTools(maxDepth: number): Procedure<Members> {
    const tools = Object.fromEntries(
      convertToolSchemas(PI_TOOLS).map((tool) => [
        tool.name,
        createObject({ schema: { type: 'function', function: tool }, run: createAsyncFunction(() => '') }),
      ]),
    );
    const runLoop = createMutatingFunction([2, 'messages'], this.#runChild.bind(this));
    return Object(
      yield* callLearner('addSubagentTool', tools, createObject(this.#session), runLoop, maxDepth),
    );
  }

  /** Calls the tool once, and returns its result. */
  *delegateTask(tools: Members): Procedure<string> {
    const { schema, run } = getMembers(tools.subagent);
    const { type, function: declaration } = Object(schema);
    const isDeclared =
      type === 'function' && declaration?.name === 'subagent' && declaration.parameters?.properties?.task;
    if (!isDeclared || !(run instanceof LearnerFunction)) throw new ScenarioFailure('subagents.noTool');
    this.#checkTools(tools);
    const previousCount = this.childCount;
    const result = yield* callLearner(run, { task: this.task });
    if (this.childCount === previousCount)
      throw new ScenarioFailure(previousCount === 0 ? 'subagents.noChild' : 'subagents.noSecondChild');
    if (typeof result !== 'string' || !result.trim())
      throw new ScenarioFailure('subagents.notText', { value: quoteValue(result) });
    return result;
  }

  get task() {
    return `Find out where index_${this.context.seed}.py saves the index.`;
  }

  #checkTools(tools: Members) {
    const name = [...PI_TOOLS.keys()].find((toolName) => !tools[toolName]);
    if (name) throw new ScenarioFailure('subagents.missingTool', { name });
  }

  *#runChild(tools: unknown, prompt: unknown, session: unknown): Procedure<unknown> {
    const child = { tools: Object(tools), prompt: String(prompt), session: getMembers(session) };
    const { messages } = child.session;
    const missingName = Object.keys(this.#session).find((name) => child.session[name] == null);
    if (missingName) {
      const snakeCaseName = missingName.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
      const name = this.context.language === 'python' ? snakeCaseName : missingName;
      throw new ScenarioFailure('subagents.missingMember', { name });
    }
    if (messages === this.#messages) throw new ScenarioFailure('subagents.sharedTranscript');
    if (!Array.isArray(messages) || messages.length === 0)
      throw new ScenarioFailure('subagents.noSystemMessage');
    const oldMessage = messages.find((message) => Object(message).role !== 'system');
    if (oldMessage) throw new ScenarioFailure('subagents.oldMessage', { message: quoteValue(oldMessage) });
    if (!child.prompt.includes(this.task))
      throw new ScenarioFailure('subagents.noTask', { prompt: quoteValue(prompt) });
    this.#checkTools(child.tools);
    this.childCount++;
    const reason = (this.#script && (yield* this.#script(child))) ?? 'done';
    const { seed, recorder } = this.context;
    const path = `index_${seed}.py`;
    const run = playScriptedRun(
      child.prompt,
      [
        { calls: [{ tool: 'read', args: { path } }] },
        ...(reason === 'done' ? [{ text: this.report, calls: [] }] : []),
      ],
      { [path]: `${FILE_HEADER}\nSAVED = "index-${seed}-${this.childCount}.json"\n` },
      this.#script || this.childCount > 1 ? undefined : recorder,
    );
    return { result: { text: run.text, reason }, update: run.messages };
  }
}

const FILE_HEADER = '# A word index of the saved pages.';

function* checkReason(parent: Parent, reason: string) {
  const result = yield* parent.delegateTask(yield* parent.createTools(1));
  if (!result.includes(reason))
    throw new ScenarioFailure('subagents.reasonHidden', { reason, result: quoteValue(result) });
}

export const subagentsPart: Part = {
  fileNames: { python: 'subagent.py', javascript: 'subagent.ts' },
  tests: {
    *freshTranscript(context) {
      const parent = new Parent(context);
      const tools = yield* parent.createTools(1);
      for (let callCount = 0; callCount < 2; callCount++) {
        const result = yield* parent.delegateTask(tools);
        if (!result.includes(parent.report))
          throw new ScenarioFailure('subagents.noReport', { result: quoteValue(result) });
        if (result.includes(FILE_HEADER)) throw new ScenarioFailure('subagents.transcriptReturned');
      }
    },
    *depthLimit(context) {
      for (const maxDepth of [1, 2 + (context.seed % 2)]) {
        const parent: Parent = new Parent(context, function* ({ tools }) {
          const depth = parent.childCount;
          if (depth > maxDepth) throw new ScenarioFailure('subagents.tooDeep', { depth, maxDepth });
          const { run } = getMembers(tools.subagent);
          // At the limit, the tool may be absent, return a refusal or throw.
          if (depth === maxDepth && run instanceof LearnerFunction)
            yield { target: run, args: [{ task: parent.task }] };
          else if (run instanceof LearnerFunction) yield* callLearner(run, { task: parent.task });
        });
        yield* parent.delegateTask(yield* parent.createTools(maxDepth));
        if (parent.childCount < maxDepth)
          throw new ScenarioFailure('subagents.tooShallow', { depth: parent.childCount, maxDepth });
      }
    },
    *abort(context) {
      const parent: Parent = new Parent(context, function* (child) {
        if (yield* callMember(child, 'isAborted')) throw new ScenarioFailure('subagents.abortedEarly');
        parent.isAborted = true;
        if (!(yield* callMember(child, 'isAborted'))) throw new ScenarioFailure('subagents.abortMissed');
        return 'aborted';
      });
      yield* checkReason(parent, 'aborted');
    },
    *stepLimit(context) {
      const parent = new Parent(context, function* (child) {
        if (yield* callMember(child, 'isAborted')) throw new ScenarioFailure('subagents.abortedEarly');
        return 'step_limit';
      });
      yield* checkReason(parent, 'step_limit');
    },
    *queuedMessages(context) {
      const parent: Parent = new Parent(context, function* (child) {
        parent.steering.push('Leave data/ alone.');
        parent.followUps.push('Then update the README.');
        for (const name of ['takeSteering', 'takeFollowUps']) {
          const messages = yield* callMember(child, name);
          if (parent.steering.length === 0 || parent.followUps.length === 0)
            throw new ScenarioFailure('subagents.tookMessage');
          if (!Array.isArray(messages))
            throw new ScenarioFailure('subagents.notList', { value: quoteValue(messages) });
        }
      });
      yield* parent.delegateTask(yield* parent.createTools(1));
    },
    *gate(context) {
      const parent: Parent = new Parent(context, function* (child) {
        if (yield* callMember(child, 'confirm', 'bash', { command: 'rm -rf data' }))
          throw new ScenarioFailure('subagents.gateBypassed');
        if (parent.questionCount === 0) throw new ScenarioFailure('subagents.notAsked');
      });
      yield* parent.delegateTask(yield* parent.createTools(1));
    },
  },
};
