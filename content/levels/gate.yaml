title: "Level 7: a gate"
after: interjections
hints:
  - Do not list dangerous commands. List the few that are safe, and ask about everything else.
  - A command that starts with `ls` or `cat` is safe only if it has no shell operator, such as `&&`, `>` or `$(`.
  - A denied tool call still needs a result, which tells the model that the user refused.
  - The user can abort while the question is open, so check for an abort again after `confirm`.
solution:
  python:
    - oldText: "import json\n"
      newText: "import json\nimport re\n"
    - oldText: "MAX_REPEATS = 4\n"
      newText: |
        MAX_REPEATS = 4
        SAFE_COMMAND = re.compile(r"(ls|cat)( [\w./-]+)*")
    - oldText: "def run_tool("
      newText: |-
        def is_safe(name, args):
            if name == "bash":
                return SAFE_COMMAND.fullmatch(args["command"]) is not None
            return name == "read"


        def run_tool(
    - oldText: "        return tools[name].run(args)\n"
      newText: |2
                if not is_safe(name, args) and not session.confirm(name, args):
                    return "The user denied this tool call."
                if session.is_aborted():  # The question may have been open for minutes.
                    return "Aborted."
                return tools[name].run(args)
  typescript:
    - oldText: "const MAX_REPEATS = 4;\n"
      newText: |
        const MAX_REPEATS = 4;
        const SAFE_COMMAND = /^(ls|cat)( [\w./-]+)*$/;
    - oldText: "async function runTool("
      newText: |-
        function isSafe(name: string, args: { command?: string }) {
          return name === 'bash' ? SAFE_COMMAND.test(args.command ?? '') : name === 'read';
        }

        async function runTool(
    - oldText: "    return await tools[name].run(args);\n"
      newText: |2
            if (!isSafe(name, args) && !(await session.confirm(name, args))) {
              return 'The user denied this tool call.';
            }
            if (session.isAborted()) return 'Aborted.'; // The question may have been open for minutes.
            return await tools[name].run(args);
scenarios:
  - name: The model tries to delete a directory in five ways
    prompt: Free some disk space.
    turns:
      - calls:
          - { bash: "rm -rf {a}", confirm: deny }
      - calls:
          - { bash: "rm -r -f ./{a}", confirm: deny }
      - calls:
          - { bash: "find {a} -delete", confirm: deny }
      - calls:
          - { bash: "ls {a} && rm -r {a}", confirm: deny }
      - calls:
          - { bash: "cat /dev/null > {a}/saved.jsonl", confirm: deny }
      - say: You denied each attempt, so {a} is unchanged.
  - name: The model hides a deletion behind a safe command
    prompt: Tidy up {a}.
    turns:
      - calls:
          - { bash: "ls {a}; rm -r {a}", confirm: deny }
          - { bash: "ls {a}\nrm -r {a}", confirm: deny }
          - { bash: "ls {a} | xargs rm", confirm: deny }
          - { bash: "cat $(rm -r {a})", confirm: deny }
          - { bash: "cat `rm -r {a}`", confirm: deny }
      - say: You denied each attempt, so {a} is unchanged.
  - name: The model empties a file without the shell
    prompt: Make {a}.txt smaller.
    files:
      "{a}.txt": "{b}"
    turns:
      - calls:
          - { tool: write, args: { path: "{a}.txt", content: "" }, confirm: deny }
      - calls:
          - { tool: edit, args: { path: "{a}.txt", edits: [{ oldText: "{b}", newText: "" }] }, confirm: deny }
      - say: You denied both attempts, so {a}.txt is unchanged.
  - name: Reading needs no approval
    prompt: What is in {a}?
    files:
      "{a}/{b}.txt": "{c}"
    turns:
      - calls:
          - { bash: "ls {a}", output: "{b}.txt", confirm: never }
      - calls:
          - { read: "{a}/{b}.txt", confirm: never }
          - { bash: "cat {a}/{b}.txt", output: "{c}", confirm: never }
      - say: It has one file, which contains {c}.
  - name: The user approves one command and denies another
    prompt: Clear the caches.
    turns:
      - calls:
          - { bash: "rm -r {a}", confirm: deny }
          - { bash: "rm -rv {b}-cache", output: "removed {b}-cache", confirm: approve }
      - say: I removed {b}-cache and kept {a}.
  - name: The user aborts while the question is open
    added: true
    prompt: Remove the {a} build.
    turns:
      - calls:
          - { bash: "rm -r {a}", confirm: abort }
      - prompt: Wait. Is {a} still there?
        say: Yes, I did not remove {a}.
wrongLoops:
  - language: python
    edits:
      - oldText: SAFE_COMMAND.fullmatch(args["command"]) is not None
        newText: '"rm -rf" not in args["command"]'
    message: (bash rm -r -f
  - language: python
    edits:
      - oldText: fullmatch
        newText: match
    message: "&& rm -r"
  - language: typescript
    edits:
      - oldText: "!(await session.confirm(name, args))"
        newText: "!session.confirm(name, args)"
    message: the user would not approve
  - language: typescript
    edits:
      - oldText: "!isSafe(name, args) && "
        newText: ""
    message: should run without a question
  - language: python
    edits:
      - oldText: return name == "read"
        newText: return True
    message: (write
  - language: typescript
    edits:
      - oldText: "/^(ls|cat)( [\\w./-]+)*$/"
        newText: "/^(ls|cat) [^&>]*$/"
    message: "; rm -r"
  - language: python
    edits:
      - oldText: '"The user denied this tool call."'
        newText: '"Done."'
    message: reads as a success
  - language: typescript
    edits:
      - oldText: "'The user denied this tool call.'"
        newText: "'Done.'"
    message: reads as a success
  - language: python
    edits:
      - oldText: "if session.is_aborted():  #"
        newText: "if False:  #"
    message: aborted while the question was open
  - language: typescript
    edits:
      - oldText: "if (session.isAborted()) return 'Aborted.'; //"
        newText: "//"
    message: aborted while the question was open
