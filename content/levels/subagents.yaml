title: 'A tool that runs the loop again'
part: subagents
hints:
  - 'Build the child’s session inside the tool’s run function, so that each tool call gets a new one. Start from a shallow copy of the parent’s.'
  - 'Replace three members of the copy: `messages` with a new list that has only the system message, and both queue functions with one that returns an empty list. The abort and `confirm` functions stay the parent’s.'
  - 'Get the child’s tools by calling your own function with the original tools and a limit that is smaller by one. At 0, return the tools unchanged.'
tests:
  freshTranscript: The main agent delegates twice
  depthLimit: Each subagent delegates again
  abort: The user aborts while the subagent runs
  stepLimit: The subagent reaches its step limit
  queuedMessages: The user queues messages for the main agent
  gate: The subagent tries a command that the user denies
starter:
  python: |
    import copy
    from types import SimpleNamespace

    SCHEMA = {
        "type": "function",
        "function": {
            "name": "subagent",
            "description": (
                "Delegate a task to an agent that cannot see this "
                "conversation. Returns its closing answer."
            ),
            "parameters": {
                "type": "object",
                "properties": {"task": {"type": "string"}},
                "required": ["task"],
            },
        },
    }


    def add_subagent_tool(tools, session, run_loop, max_depth):
        """Returns `tools` and a tool that calls `run_loop`.

        Subagents can nest `max_depth` deep.
        """

        def run_subagent(args):
            # Create the child's session and tools, and call
            # run_loop(tools, prompt, session).
            return "Not implemented."

        tool = SimpleNamespace(schema=SCHEMA, run=run_subagent)
        return tools | {"subagent": tool}
  typescript: |
    import type { Session, Tools } from './types.ts';

    type RunLoop = (
      tools: Tools,
      prompt: string,
      session: Session,
    ) => Promise<{ text: string | null; reason: string }>;

    const SCHEMA = {
      type: 'function' as const,
      function: {
        name: 'subagent',
        description:
          'Delegate a task to an agent that cannot see this ' +
          'conversation. Returns its closing answer.',
        parameters: {
          type: 'object',
          properties: { task: { type: 'string' } },
          required: ['task'],
        },
      },
    };

    /**
     * Returns `tools` and a tool that calls `runLoop`.
     * Subagents can nest `maxDepth` deep.
     */
    export function addSubagentTool(
      tools: Tools,
      session: Session,
      runLoop: RunLoop,
      maxDepth: number,
    ): Tools {
      async function runSubagent({ task }: { task: string }) {
        // Create the child's session and tools, and await
        // runLoop(tools, prompt, session).
        return 'Not implemented.';
      }

      return { ...tools, subagent: { schema: SCHEMA, run: runSubagent } };
    }
otherSolutions:
  - language: python
    code: |
      class Child:
          def __init__(self, parent):
              self.model, self.max_turns, self.context_window = parent.model, 10, parent.context_window
              self.messages = [{"role": "system", "content": "You are a subagent."}]
              self._parent = parent
          def take_steering(self): return []
          def take_follow_ups(self): return []
          def is_aborted(self): return self._parent.is_aborted()
          def confirm(self, name, args): return self._parent.confirm(name, args)

      class Subagent:
          schema = {"type": "function", "function": {"name": "subagent", "parameters": {"type": "object", "properties": {"task": {"type": "string"}}}}}
          def __init__(self, *args):
              self._args = args
          def run(self, args):
              tools, session, run_loop, depth = self._args
              if depth < 1:
                  raise RecursionError("The depth limit is reached.")
              result = run_loop(add_subagent_tool(tools, session, run_loop, depth - 1), "Task: " + args["task"], Child(session))
              return f"[{result['reason']}] {result['text']}"

      def add_subagent_tool(tools, session, run_loop, max_depth):
          return {**tools, "subagent": Subagent(tools, session, run_loop, max_depth)}
  - language: python
    code: |
      import json
      from types import SimpleNamespace

      def add_subagent_tool(tools, session, run_loop, max_depth):
          schema = {"type": "function", "function": {"name": "subagent", "parameters": {"type": "object", "properties": {"task": {"type": "string"}}}}}
          for _ in range(max_depth):
              def run(args, child_tools=tools):
                  messages = [dict(message) for message in session.messages if message["role"] == "system"]
                  child = SimpleNamespace(vars(session), messages=messages, take_steering=list, take_follow_ups=list)
                  return json.dumps(run_loop(child_tools, args["task"], child))
              tools = dict(tools, subagent=SimpleNamespace(schema=schema, run=run))
          return tools
  - language: typescript
    code: |
      class Subagent {
        schema = { type: 'function', function: { name: 'subagent', parameters: { type: 'object', properties: { task: { type: 'string' } } } } };
        #args;
        constructor(...args) { this.#args = args; }
        async run({ task }) {
          const [tools, parent, runLoop, depth] = this.#args;
          if (depth < 1) return 'The depth limit is reached.';
          const { text, reason } = await runLoop(addSubagentTool(tools, parent, runLoop, depth - 1), `Task: ${task}`, {
            model: parent.model, maxTurns: 10, contextWindow: parent.contextWindow,
            messages: [{ role: 'system', content: 'You are a subagent.' }],
            takeSteering() { return []; },
            takeFollowUps() { return []; },
            isAborted: () => parent.isAborted(),
            confirm: (name, args) => parent.confirm(name, args),
          });
          return `[${reason}] ${text}`;
        }
      }
      export const addSubagentTool = (tools, ...args) => ({ ...tools, subagent: new Subagent(tools, ...args) });
  - language: typescript
    code: |
      export function addSubagentTool(tools, session, runLoop, maxDepth) {
        const schema = { type: 'function', function: { name: 'subagent', parameters: { type: 'object', properties: { task: { type: 'string' } } } } };
        for (let depth = 0; depth < maxDepth; depth++) {
          const childTools = tools;
          const run = ({ task }) => {
            const messages = session.messages.filter(({ role }) => role === 'system');
            const child = Object.assign({}, session, { messages, takeSteering: () => [], takeFollowUps: () => [] });
            return runLoop(childTools, task, child).then((result) => JSON.stringify(result));
          };
          tools = { ...tools, subagent: { schema, run } };
        }
        return tools;
      }
wrongLoops:
  - language: python
    message: 'Call it with the task as the prompt'
    edits:
      - oldText: "    def run_subagent(args):\n"
        newText: "    def run_subagent(args):\n        return 'Not implemented.'\n"
  - language: python
    message: 'own message list'
    edits:
      - oldText: 'session.messages[:1]'
        newText: 'session.messages'
  - language: typescript
    message: 'own message list'
    edits:
      - oldText: 'session.messages.slice(0, 1)'
        newText: 'session.messages'
  - language: python
    message: 'Create a new list for each tool call'
    edits:
      - oldText: 'session.messages[:1]'
        newText: 'messages'
      - oldText: '    def run_subagent'
        newText: "    messages = session.messages[:1]\n\n    def run_subagent"
  - language: typescript
    message: 'Create a new list for each tool call'
    edits:
      - oldText: 'session.messages.slice(0, 1)'
        newText: 'messages'
      - oldText: '  async function runSubagent'
        newText: "  const messages = session.messages.slice(0, 1);\n  async function runSubagent"
  - language: python
    message: 'but the limit is'
    edits:
      - oldText: 'max_depth - 1'
        newText: 'max_depth'
  - language: typescript
    message: 'but the limit is'
    edits:
      - oldText: 'maxDepth - 1'
        newText: 'maxDepth'
  - language: python
    message: 'could not delegate'
    edits:
      - oldText: 'run_loop(child_tools'
        newText: 'run_loop(tools'
  - language: typescript
    message: 'could not delegate'
    edits:
      - oldText: 'runLoop(childTools'
        newText: 'runLoop(tools'
  - language: python
    message: 'so it would continue'
    edits:
      - oldText: 'messages[:1]'
        newText: "messages[:1]\n        child.is_aborted = lambda: False"
  - language: typescript
    message: 'so it would continue'
    edits:
      - oldText: 'takeSteering: () => [],'
        newText: 'takeSteering: () => [], isAborted: () => false,'
  - language: python
    message: 'Include the reason'
    edits:
      - oldText: 'result["reason"] == "done"'
        newText: 'text'
  - language: typescript
    message: 'Include the reason'
    edits:
      - oldText: 'result.reason === ''done'''
        newText: 'text'
  - language: python
    message: 'queued for the main agent'
    edits:
      - oldText: 'child.take_steering = '
        newText: ''
  - language: typescript
    message: 'queued for the main agent'
    edits:
      - oldText: 'takeSteering: () => [],'
        newText: ''
  - language: python
    message: 'although the user denies it'
    edits:
      - oldText: 'messages[:1]'
        newText: "messages[:1]\n        child.confirm = lambda name, args: True"
  - language: typescript
    message: 'although the user denies it'
    edits:
      - oldText: 'takeSteering: () => [],'
        newText: 'takeSteering: () => [], confirm: async () => true,'
