abort: Stopping a run before it finishes. The harness drops an unfinished response and signals running tools to stop, but changes that are already on disk remain. In Pi, you abort with Escape.
agent: A program that calls a language model in a loop and runs the tools that the model requests, so that the model chooses each next action.
AGENTS.md: A file of instructions for agents that work on a project. The harness adds it to the context of every model call. Claude Code's equivalent is `CLAUDE.md`.
allowlist: A list of what is permitted, such as commands or tools. Anything that it omits is refused or needs approval.
backoff: A wait before retrying a failed request, which grows with each failure so that the server has time to recover.
batch: All the tool calls in one model response. A harness can run them one at a time or concurrently, which Pi does by default.
beat: Another name for a phase, which course authors use in run files.
budget: A limit on the time, tokens or money that a run may use. The harness stops the run when the limit is reached.
call: A tool call, which is the model's request to run one tool with given arguments, such as `read` with a path. A request to the model itself is a model call.
checkpoint signature: The facts that a loop of runs compares to detect a lack of progress, such as a run's task, changed files, check result and blocker. If two runs in a row have the same signature, the second added nothing. The name comes from the grow loop.
closing answer: A model response that contains no tool call. It ends the run unless a message is queued.
compaction: Replacing older messages with a summary when the context window is nearly full. Recent messages are kept unchanged.
context: Everything that the model receives in one model call, which is the system prompt, the tool schemas and the transcript.
context window: The maximum number of tokens that a model can process in one model call.
eval: A measurement of an agent on a fixed set of tasks, each of which is run several times and graded automatically.
extension: Code that an agent loads to add tools or commands, or to run at fixed points in its loop. In Pi, an extension is a TypeScript module.
finish reason: The field in which a provider says why a response ended, for example because the model was done, requested tools or reached its output limit.
follow-up: A message that the harness holds until the run would otherwise end, and then delivers. In Pi, you queue one with Alt+Enter, or Ctrl+Q on Windows.
gate: Code that checks each tool call before it runs and can block it, in which case the model receives an error result. In Pi, you add a gate as an extension.
grow loop: A loop around the agent loop that works through a backlog, with one run for each task. After each run, the model decides whether to continue. The name comes from a package for Pi.
guard: A check in the loop's code that can stop a run whatever the model requests. Step limits, budgets and repeat checks are guards.
handoff: The report that one run leaves for the next in a loop of runs. It says what changed, how that was checked, and what remains or is blocked.
harness: The program around the model, such as Pi. It sends the context to the model, runs the tool calls in the response, appends their results and repeats.
hidden test: A test that grades the files after a run, and that the agent can neither read nor edit.
hit rate: The share of input tokens that the provider read from its prompt cache.
hook: Your own code, which a harness runs at a fixed point in its loop, such as before each tool call.
JSON Lines: A text format with one JSON value on each line. A program can append to it without rewriting it, and a damaged line does not affect the others.
JSON-RPC: A convention for requests in JSON. A request has a method, parameters and an id, and its response has the same id with either a result or an error.
MCP: The Model Context Protocol, a standard through which a separate program, called an MCP server, gives an agent more tools.
model call: One request to the language model, and its response. Each turn contains one.
observation: The result of a tool call. The term is common in loops that parse Thought and Action lines from the model's text.
phase: The kind of work that a turn does, such as gathering context, acting or verifying. It describes what the model is doing, and is not a state of the loop.
prompt caching: A provider's reuse of the start of a request that it has recently processed, for which it charges less. Caching changes the price of a model call, but not the size of its context.
prompt injection: Text from an untrusted source, such as a file or a web page, that the model follows as if it were your instruction.
provider: The service that runs a language model and answers model calls through an API, such as Anthropic, OpenAI or a server on your own machine.
rate limit: A provider's limit on how many requests or tokens you may send in a period. A request over the limit fails with HTTP status 429, and can succeed after a wait.
repeat check: Code in a loop that notices when the model keeps making the same tool call, and then warns the model or stops the run.
run: Everything that an agent does from the prompt that starts it until it is idle again. A run has one or more turns.
sandbox: An environment that restricts the files and network that a command can reach. It is enforced outside the model, so it holds however a command is written.
session: One conversation with an agent, which has one or more runs and is usually saved as a log. The word also names the code that keeps that state around the loop.
side effect: A change that a tool call makes outside the transcript, such as writing a file or sending a message. A crash or an abort does not undo it.
skill: A file of instructions with a name and a description. The system prompt lists only its name, description and path, and the model decides whether to read it.
steering: Sending a message to a running agent without stopping it. In Pi, you steer with Enter, and the model receives the message at the start of the next turn, after the current tool calls have finished.
step limit: The maximum number of turns in one run. Despite its name, it counts turns and not the steps of this course's stepper. Pi has no step limit.
stop proof: The final report of a loop of runs. It says which tasks were completed and how they were checked, which are still open, and when a restart would be useful. The name comes from the grow loop.
streaming: Sending a response in small pieces while the model generates it. The harness can show text at once, but waits for the complete response before it runs a tool call.
subagent: A second agent that the main agent starts with a tool call. It has its own transcript, and the main agent receives only its closing answer. In Pi, you add subagents with an extension.
system prompt: The instructions that the agent sends before the transcript in every model call.
thinking: Text that a model generates before it responds, to plan or to check its work. OpenAI calls it reasoning. It is billed as output, and the harness sends it back unchanged with the response's tool calls.
token: The unit in which models measure text and providers charge for it. A token is about four characters of English or code.
tool: A function that the harness runs when the model requests it, such as reading a file or running a command. The model sees only its schema and its result.
tool result: The message that returns a tool call's output or error to the model. It carries the id of that tool call.
tool schema: A tool's name, description and parameters, which the harness sends in every model call so that the model can request the tool.
transcript: The ordered list of your messages, the model's responses and the tool results.
trial: One run of an agent on one task of an eval, from a fresh copy of the task's files.
truncation: Cutting a tool's output to a size limit, so that one result cannot fill the context window.
turn: One model response, together with the tool calls that it requests and their results.
workflow: A program whose code fixes the order of its actions, and which may call a model for some of them. In an agent, the model chooses that order.
