title: Resume after a crash
part: sessions
hints:
  - Serialize each entry without indentation, and append it together with its newline.
  - When you create the writer, check the file's last character. A file that is not empty must end with a newline before you append.
  - Parse each line in its own try block, and continue after a line that fails.
  - Track the tool calls of the latest response that have no result. Add their results before the next message that is not a result, and again at the end.
tests:
  append: Entries are appended and read back
  truncatedLine: A crash truncates the last line
  appendAfterTruncation: The session continues after a truncated line
  crashInBatch: A crash interrupts a batch of read-only tool calls
  sideEffect: A side effect must not repeat
  earlierCrash: An earlier batch has a missing result
starter:
  python: |
    import json


    def create_writer(file):
        """Returns a function that appends one entry. file has read() and append(text)."""
        return lambda entry: None


    def read_entries(text):
        """Returns the entries in a log's text."""
        return []


    def repair_transcript(messages, tools):
        """Returns messages with a result for every tool call. tools[name] has is_read_only and run(args)."""
        return messages
  typescript: |
    /** Returns a function that appends one entry. file has read() and append(text). */
    export function createWriter(file) {
      return (entry) => {};
    }

    /** Returns the entries in a log's text. */
    export function readEntries(text: string) {
      return [];
    }

    /** Returns messages with a result for every tool call. tools[name] has isReadOnly and an async run(args). */
    export async function repairTranscript(messages, tools) {
      return messages;
    }
otherSolutions:
  - language: python
    code: |
      import json
      from contextlib import suppress

      def create_writer(file):
          return lambda entry: file.append("\n" + json.dumps(entry, sort_keys=True, ensure_ascii=False))

      def parse_lines(text):
          for line in text.split("\n"):
              with suppress(json.JSONDecodeError):
                  yield json.loads(line)

      def read_entries(text):
          return list(parse_lines(text))

      def repair_transcript(messages, tools):
          answered_ids = {message.get("tool_call_id") for message in messages}
          for index in reversed(range(len(messages))):
              for call in messages[index].get("tool_calls") or []:
                  if call["id"] in answered_ids:
                      continue
                  name, content = call["function"]["name"], "Interrupted. Outcome unknown."
                  if name in tools and tools[name].is_read_only:
                      try:
                          content = tools[name].run(json.loads(call["function"]["arguments"]))
                      except Exception as error:
                          content = repr(error)
                  messages.insert(index + 1, {"role": "tool", "tool_call_id": call["id"], "content": content})
          return messages
  - language: python
    code: |
      import json

      class Writer:
          def __init__(self, file):
              self.file = file
              self.prefix = "" if file.read()[-1:] in ("", "\n") else "\n"

          def __call__(self, entry):
              self.file.append(f"{self.prefix}{json.dumps(entry)}\n")
              self.prefix = ""

      create_writer = Writer

      def read_entries(text):
          entries = []
          while text:
              line, _, text = text.partition("\n")
              try:
                  entries += [json.loads(line)]
              except ValueError:
                  pass
          return entries

      def create_result(call, tools):
          try:
              tool = tools[call["function"]["name"]]
              content = tool.run(json.loads(call["function"]["arguments"])) if tool.is_read_only else "It may have run."
          except Exception as error:
              content = str(error)
          return dict(role="tool", tool_call_id=call["id"], content=content)

      def repair_transcript(messages, tools):
          results = {message["tool_call_id"]: message for message in messages if message["role"] == "tool"}
          transcript = []
          for message in messages:
              if message["role"] != "tool":
                  calls = message.get("tool_calls", [])
                  transcript += [message, *(results.get(call["id"]) or create_result(call, tools) for call in calls)]
          return transcript
  - language: typescript
    code: |
      export const createWriter = (file) => (entry) => file.append('\n' + JSON.stringify(entry));

      export const readEntries = (text) =>
        text.split('\n').flatMap((line) => {
          try { return [JSON.parse(line)]; } catch { return []; }
        });

      export async function repairTranscript(messages, tools) {
        const results = new Map(messages.map((message) => [message.tool_call_id, message]));
        async function getResult({ id, function: { name, arguments: json } }) {
          if (results.has(id)) return results.get(id);
          const content = tools[name]?.isReadOnly
            ? await tools[name].run(JSON.parse(json)).catch(String)
            : 'A crash lost this result. Verify the state first.';
          return { role: 'tool', tool_call_id: id, content };
        }
        const kept = messages.filter(({ role }) => role !== 'tool');
        return Promise.all(kept.flatMap((message) => [message, ...(message.tool_calls ?? []).map(getResult)]));
      }
  - language: typescript
    code: |
      export function createWriter(file) {
        let prefix = /[^\n]$/.test(file.read()) ? '\n' : '';
        return function appendEntry(entry) {
          file.append(`${prefix}${JSON.stringify(entry)}\n`);
          prefix = '';
        };
      }

      export function readEntries(text) {
        const entries = [];
        for (const [line] of text.matchAll(/[^\n]+/g)) try { entries.push(JSON.parse(line)); } catch {}
        return entries;
      }

      export async function repairTranscript(messages, tools) {
        for (let index = 0; index < messages.length; index++)
          for (const { id, function: call } of messages[index].tool_calls ?? []) {
            if (messages.some((message) => message.tool_call_id === id)) continue;
            let content = 'Interrupted by a crash.';
            try {
              if (tools[call.name].isReadOnly) content = await tools[call.name].run(JSON.parse(call.arguments));
            } catch (error) {
              content = error.message;
            }
            messages.splice(index + 1, 0, { role: 'tool', tool_call_id: id, content });
          }
        return messages;
      }
wrongLoops:
  - language: python
    edits:
      - oldText: "file.append(\"\\n\")"
        newText: "pass"
    message: "joined the last line"
  - language: python
    edits:
      - oldText: "json.dumps(entry)"
        newText: "json.dumps(entry, indent=2)"
    message: "not on a line of its own"
  - language: python
    edits:
      - oldText: "text.split(\"\\n\")"
        newText: "text.splitlines()"
    message: "U+2028"
  - language: python
    edits:
      - oldText: "continue  #"
        newText: "break  #"
    message: "continue past it"
  - language: python
    edits:
      - oldText: "if not tool or not tool.is_read_only:"
        newText: "if not tool:"
    message: "happened twice"
  - language: python
    edits:
      - oldText: "return UNKNOWN_OUTCOME"
        newText: "return \"This tool call was not run.\""
    message: "outcome is unknown"
  - language: python
    edits:
      - oldText: "[*messages, None]"
        newText: "messages"
    message: "rejected the resumed transcript"
  - language: typescript
    edits:
      - oldText: "file.append('\\n');"
        newText: "{}"
    message: "joined the last line"
  - language: typescript
    edits:
      - oldText: "continue; //"
        newText: "break; //"
    message: "continue past it"
  - language: typescript
    edits:
      - oldText: "!tool?.isReadOnly"
        newText: "!tool || call.function.name === 'bash'"
    message: "happened twice"
  - language: typescript
    edits:
      - oldText: "return UNKNOWN_OUTCOME"
        newText: "return 'Done.'"
    message: "outcome is unknown"
  - language: typescript
    edits:
      - oldText: "return repaired;"
        newText: "return messages.slice(0, messages.findLastIndex(({ role }) => role === 'assistant'));"
    message: "Keep every message"
  - language: typescript
    edits:
      - oldText: "id !== message.tool_call_id"
        newText: "id !== message.id"
    message: "rejected the resumed transcript"
