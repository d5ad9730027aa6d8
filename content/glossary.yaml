abort: Stopping a run before it finishes, which Escape does in Pi. Pi discards an unfinished response and signals running tools to stop. Changes that are already on disk remain.
batch: All the tool calls in one model response. By default, Pi runs them concurrently and appends their results in request order.
beat: Another name for a phase, which course authors use in run files.
call: A tool call, which is the model's request to run one tool with given arguments, such as `read` with a path. A request to the model itself is a model call.
checkpoint signature: A summary that the model uses to compare grow loop iterations. It lists the item, the changed files, the validation result, the blocker and any change to the plan. Two equal signatures in a row mean that the loop is making no progress.
closing answer: A model response that contains no tool call. It ends the run unless a message is queued.
compaction: Replacing older messages with a summary when the context window is nearly full. Recent messages are kept unchanged.
context: Everything that the model receives in one model call, which is the system prompt, the tool schemas and the transcript.
context window: The maximum number of tokens that a model can process in one model call.
extension: A TypeScript module that Pi loads to add tools or commands, or to run your code at fixed points in the loop. A gate is one example.
eval: A measurement of an agent on a fixed set of tasks, each of which is run several times and graded automatically.
follow-up: A message that Pi holds until the run would otherwise end, and then delivers in the same run. You queue one with Alt+Enter, or Ctrl+Q on Windows.
gate: Code that checks each tool call before it runs and can block it, in which case the model receives an error result. In Pi, you add a gate as an extension.
grow loop: A package for Pi that works through a backlog by starting one run after another. Each run completes one piece of work, and the model then decides whether to continue.
guard: A check in the loop's code that can stop a run whatever the model requests. Step limits, budgets and repeat checks are guards.
handoff: The progress report that the model writes after the work in each grow loop iteration. The model uses it to decide whether to continue, so it records both the verified results and the unfinished or blocked work.
harness: The program around the model, such as Pi. It sends the context to the model, runs the tool calls in the response, appends their results and repeats.
JSON Lines: A text format with one JSON value on each line. A program can append to it without rewriting it, and a damaged line does not affect the others.
JSON-RPC: A convention for requests in JSON. A request has a method, parameters and an id, and its response has the same id with either a result or an error.
MCP: The Model Context Protocol, a standard through which a separate program, called an MCP server, gives an agent more tools. Pi's `--tools` option does not remove those tools.
model call: One request to the language model, and its response. Each turn contains one.
observation: The result of a tool call. The term is common in loops that parse Thought and Action lines from the model's text.
phase: The kind of work that a turn does, such as gathering context, acting or verifying. It describes what the model is doing, and is not a state of the loop.
prompt caching: A provider's reuse of the start of a request that it has recently processed, for which it charges less. Caching changes the price of a model call, but not the size of its context.
prompt injection: Text from an untrusted source, such as a file or a web page, that the model follows as if it were your instruction.
run: Everything that an agent does from the prompt that starts it until it is idle again. A run has one or more turns.
session: One conversation with an agent, which has one or more runs and is saved as a log. In Pi, it is also the layer above the loop that retries a failed model call.
side effect: A change that a tool call makes outside the transcript, such as writing a file or sending a message. A crash or an abort does not undo it.
skill: A file of instructions with a name and a description. The system prompt lists only its name, description and path, and the model decides whether to read it.
steering: Sending a message to a running agent, which Enter does in Pi. The model receives it at the start of the next turn, after the current batch has finished. It cancels nothing.
step limit: The maximum number of turns in one run. Despite its name, it counts turns and not the steps of this course's stepper. Pi has no step limit.
stop proof: The final report of a grow loop. It tells you which items were completed and how they were checked, which are still open, and when a restart would be useful.
streaming: Sending a response in small pieces while the model generates it. The harness can show text at once, but waits for the complete response before it runs a tool call.
subagent: A second agent that the main agent starts with a tool call. It has its own transcript, and the main agent receives only its closing answer. In Pi, you add subagents with an extension.
system prompt: The instructions that the agent sends before the transcript in every model call.
thinking: Text that a model generates before it responds, to plan or to check its work. OpenAI calls it reasoning. It is billed as output, and the harness sends it back unchanged with the response's tool calls.
token: The unit in which models measure text and providers charge for it. A token is about four characters of English or code.
transcript: The ordered list of your messages, the model's responses and the tool results.
trial: One run of an agent on one task of an eval, from a fresh copy of the task's files.
turn: One model response, together with the tool calls that it requests and their results.
