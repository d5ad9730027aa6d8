title: Three tools and a system prompt
part: tools
tests:
  schemas: The schemas describe the three tools
  read: The model reads a file, and then part of it
  hugeFile: The model reads a huge file
  edit: The model makes two edits in one tool call
  noMatch: An oldText is not in the file
  severalMatches: An oldText occurs more than once
  crlf: The file has CRLF line endings
  outsidePath: A path is outside the project
  exitCode: A command succeeds, fails or prints nothing
  hugeOutput: A command prints too much
  hang: A command never exits
  systemPrompt: The system prompt includes AGENTS.md
hints:
  - The scenarios stop at the first failure, so write one function at a time, in the order of the list.
  - For a huge file, add lines to the result while they fit, and count them. The next offset is the current offset plus that count. Slice a line that is too long by itself, and count it too.
  - In edit, change a string in memory and write it once, after the last edit. Count the matches before you replace.
  - Python's text mode converts CRLF to LF unless you pass newline="". If the content has CRLF, convert oldText and newText to CRLF before you search.
  - Resolve the path against the root, and then compute it relative to the root. It is outside if its first segment is "..". Python's Path.is_relative_to does this.
starter:
  python: |
    from pathlib import Path


    def get_schemas():
        read = {
            "name": "read",
            "description": "Return a file's text, from the line number offset.",
            "parameters": {
                "type": "object",
                "properties": {"path": {"type": "string"}, "offset": {"type": "integer"}},
                "required": ["path"],
            },
        }
        # Add edit and bash.
        return [{"type": "function", "function": tool} for tool in [read]]


    def read_file(root, args):
        return Path(root, args["path"]).read_text(encoding="utf-8")


    def edit_file(root, args):
        raise NotImplementedError("edit_file")


    def run_bash(root, args, start_process):
        raise NotImplementedError("run_bash")


    def create_system_prompt(root):
        return "You are a coding agent."
  typescript: |
    import { existsSync, readFileSync, writeFileSync } from 'node:fs';
    import { relative, resolve, sep } from 'node:path';

    type Edit = { oldText: string; newText: string };
    type StartProcess = (command: string, directory: string) => {
      wait(timeoutSeconds: number): Promise<number | null>;
      kill(): void;
      readOutput(): string;
    };

    export function getSchemas() {
      const read = {
        name: 'read',
        description: "Return a file's text, from the line number offset.",
        parameters: {
          type: 'object',
          properties: { path: { type: 'string' }, offset: { type: 'integer' } },
          required: ['path'],
        },
      };
      // Add edit and bash.
      return [read].map((tool) => ({ type: 'function', function: tool }));
    }

    export function readFile(root: string, args: { path: string; offset?: number }) {
      return readFileSync(resolve(root, args.path), 'utf8');
    }

    export function editFile(root: string, args: { path: string; edits: Edit[] }) {
      throw new Error('editFile is not implemented');
    }

    export async function runBash(root: string, args: { command: string; timeout?: number }, startProcess: StartProcess) {
      throw new Error('runBash is not implemented');
    }

    export function createSystemPrompt(root: string) {
      return 'You are a coding agent.';
    }
otherSolutions:
  # os.path, numbered lines, content normalized to LF, and polling.
  - language: python
    code: |
      import os

      def create_schema(name, properties, required):
          parameters = {"type": "object", "properties": properties, "required": required}
          return {"type": "function", "function": {"name": name, "description": f"The {name} tool.", "parameters": parameters}}

      def get_schemas():
          text, number = {"type": "string"}, {"type": "number"}
          edit = {"type": "object", "properties": {"oldText": text, "newText": text}, "required": ["oldText", "newText"]}
          return [
              create_schema("bash", {"command": text, "timeout": number}, ["command"]),
              create_schema("read", {"path": text, "offset": number, "limit": number}, ["path"]),
              create_schema("edit", {"path": text, "edits": {"type": "array", "items": edit}}, ["edits", "path"]),
          ]

      def open_file(root, path, mode="r"):
          path = os.path.realpath(os.path.join(root, path))
          if os.path.commonpath([root, path]) != root:
              raise ValueError("Access denied")
          return open(path, mode, encoding="utf-8", newline="")

      def read_file(root, args):
          result = ""
          with open_file(root, args["path"]) as file:
              for number, line in enumerate(file, 1):
                  if number < args.get("offset", 1):
                      continue
                  if len(result) > 8000:
                      return f"{result}More: offset={number}"
                  result += f"{number}\t{line[:2000]}"
          return result

      def edit_file(root, args):
          with open_file(root, args["path"]) as file:
              original = file.read()
          text = original.replace("\r\n", "\n")
          for edit in args["edits"]:
              old, new = (edit[key].replace("\r\n", "\n") for key in ("oldText", "newText"))
              assert text.count(old) == 1, f"{args['path']}: {text.count(old)} matches"
              text = text.replace(old, new)
          with open_file(root, args["path"], "w") as file:
              file.write(text.replace("\n", "\r\n") if "\r\n" in original else text)
          return "OK"

      def run_bash(root, args, start_process):
          process, timeout = start_process(args["command"], root), args.get("timeout", 120)
          for _ in range(timeout):
              if (code := process.wait(1)) is not None:
                  status = f"exit {code}"
                  break
          else:
              process.kill()
              status = f"killed after {timeout}s"
          return f"{status}, last 5000 characters:\n{process.read_output()[-5000:]}"

      def create_system_prompt(root):
          try:
              with open_file(root, "AGENTS.md") as file:
                  return f"Fix the code.\n<rules>{file.read()}</rules>"
          except FileNotFoundError:
              return "Fix the code."
  # A regular expression that matches either line ending, and both ends of a long output.
  - language: python
    code:
      - oldText: from pathlib import Path
        newText: |-
          import re
          from pathlib import Path
      - oldText: content.count(old_text)
        newText: len(matches := list(re.finditer("\r?\n".join(map(re.escape, old_text.split(newline))), content)))
      - oldText: content.replace(old_text, convert_newlines(edit["newText"], newline))
        newText: 'content[: matches[0].start()] + convert_newlines(edit["newText"], newline) + content[matches[0].end() :]'
      - oldText: '[The start of the output is truncated.]\n{output[-MAX_RESULT_LENGTH:]}'
        newText: '{output[:500]}\n…\n{output[-500:]}'
  # Promises, numbered lines, content normalized to LF, and polling.
  - language: typescript
    code: |
      import fs from 'node:fs/promises';
      import path from 'node:path';

      const [text, number] = [{ type: 'string' }, { type: 'number' }];
      const edit = { type: 'object', properties: { oldText: text, newText: text }, required: ['oldText', 'newText'] };
      const TOOLS = {
        bash: [{ command: text, timeout: number }, ['command']],
        read: [{ path: text, offset: number }, ['path']],
        edit: [{ path: text, edits: { type: 'array', items: edit } }, ['edits', 'path']],
      };
      export const getSchemas = () =>
        Object.entries(TOOLS).map(([name, [properties, required]]) => ({
          type: 'function',
          function: { name, description: `The ${name} tool.`, parameters: { type: 'object', properties, required } },
        }));

      function locateFile(root, name) {
        const file = path.resolve(root, name);
        if (!file.startsWith(root + path.sep)) throw new Error('Access denied');
        return file;
      }

      export async function readFile(root, { path: name, offset = 1 }) {
        const lines = (await fs.readFile(locateFile(root, name), 'utf8')).split('\n');
        let result = '';
        for (let index = offset - 1; index < lines.length; index++) {
          if (result.length > 8000) return `${result}More: offset=${index + 1}`;
          result += `${index + 1}\t${lines[index].slice(0, 2000)}\n`;
        }
        return result;
      }

      export async function editFile(root, { path: name, edits }) {
        const original = await fs.readFile(locateFile(root, name), 'utf8');
        const convertToLf = (value) => value.replaceAll('\r\n', '\n');
        const edited = edits.reduce((content, { oldText, newText }) => {
          const count = content.split(convertToLf(oldText)).length - 1;
          if (count !== 1) throw new Error(`${name}: ${count} matches`);
          return content.replace(convertToLf(oldText), () => convertToLf(newText));
        }, convertToLf(original));
        await fs.writeFile(locateFile(root, name), original.includes('\r\n') ? edited.replaceAll('\n', '\r\n') : edited);
        return 'OK';
      }

      export async function runBash(root, { command, timeout = 120 }, startProcess) {
        const child = startProcess(command, root);
        let code = null;
        for (let second = 0; second < timeout && code === null; second++) code = await child.wait(1);
        child.kill();
        const status = code === null ? `killed after ${timeout}s` : `exit ${code}`;
        return `${status}, last 5000 characters:\n${child.readOutput().slice(-5000)}`;
      }

      export const createSystemPrompt = async (root) =>
        `Fix the code.\n${await fs.readFile(path.join(root, 'AGENTS.md'), 'utf8').catch(() => '')}`;
  # A page that ends in mid-line, a wait after kill, and both ends of a long output.
  - language: typescript
    code:
      - oldText: ${completeLines.join('\n')}
        newText: ${page}
      - oldText: if (exitCode === null) child.kill();
        newText: if (exitCode === null) { child.kill(); await child.wait(5); }
      - oldText: '[The start of the output is truncated.]\n${output.slice(-MAX_RESULT_LENGTH)}'
        newText: '${output.slice(0, 500)}\n…\n${output.slice(-500)}'
wrongLoops:
  - language: python
    edits: [{ oldText: '{offset + 1} to continue." if offset < len(lines) else ""', newText: '{offset} to continue."' }]
    message: would read the same page forever
  - language: typescript
    edits: [{ oldText: '${advice}]', newText: ']' }]
    message: lets the model continue after it
  - language: python
    edits: [{ oldText: 'if match_count != 1:', newText: 'if match_count == 0:' }]
    message: cannot know which one the model meant
  - language: python
    edits: [{ oldText: 'if match_count != 1:', newText: 'if match_count > 1:' }]
    message: would believe that the change was made
  - language: python
    edits: [{ oldText: 'path.read_bytes().decode()', newText: 'path.read_text(encoding="utf-8")' }]
    message: Keep its CRLF line endings
  - language: python
    edits:
      - oldText: resolved_path.is_relative_to(Path(root).resolve())
        newText: str(resolved_path).startswith(root)
    message: Compare whole path segments
  - language: python
    edits: [{ oldText: 'process.kill()', newText: 'pass' }]
    message: the process is still running
  - language: python
    edits: [{ oldText: 'output[-MAX_RESULT_LENGTH:]', newText: 'output[:MAX_RESULT_LENGTH]' }]
    message: Keep the end
  - language: typescript
    edits:
      - oldText: pieces.join(convertNewlines(newText, newline))
        newText: content.replace(convertNewlines(oldText, newline), convertNewlines(newText, newline))
    message: not as patterns
  - language: typescript
    edits:
      - oldText: pieces.join(convertNewlines(newText, newline));
        newText: pieces.join(convertNewlines(newText, newline)); writeFileSync(path, content);
    message: Write once
  - language: typescript
    edits: [{ oldText: 'content.split(convertNewlines(oldText, newline))', newText: 'content.split(oldText)' }]
    message: should match with either line ending
  - language: typescript
    edits: [{ oldText: 'offset + completeLines.length', newText: 'completeLines.length + 1' }]
    message: its notice should contain offset=
  - language: typescript
    edits: [{ oldText: 'if (isOutside)', newText: "if (path.startsWith('..'))" }]
    message: accepted src/../../secret.txt
  - language: typescript
    edits: [{ oldText: 'args.timeout || DEFAULT_TIMEOUT_SECONDS', newText: 'args.timeout' }]
    message: wait needs a number of seconds
