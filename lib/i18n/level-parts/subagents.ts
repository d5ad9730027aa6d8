export const subagentsFailures = {
  'subagents.noTool':
    'The returned tools have no valid "subagent" tool. It needs a run function, and a schema with that name and a "task" parameter.',
  'subagents.missingTool':
    'The tool "{name}" is missing. The main agent and the subagent both need the original tools.',
  'subagents.noChild':
    'The main agent called the tool, but the loop did not run. Call it with the task as the prompt.',
  'subagents.noSecondChild':
    'The main agent called the tool a second time, but the loop did not run. The limit is on the depth, not on the number of tool calls.',
  'subagents.notText': 'A tool result must be text that is not empty, but your tool returned {value}.',
  'subagents.missingMember':
    'The subagent’s session has no {name}. The loop needs every member of a session.',
  'subagents.sharedTranscript':
    'The subagent was given the main agent’s own message list, so all that it reads would enter the main context. Give it a new list.',
  'subagents.noSystemMessage':
    'The subagent’s transcript must start with a system message, as any new session does.',
  'subagents.oldMessage':
    'The subagent’s transcript already has {message}. Create a new list for each tool call, with only the system message. The loop appends the task itself.',
  'subagents.noTask':
    'The subagent’s prompt is {prompt}, which lacks the task. It has no other way to learn what to do.',
  'subagents.noReport': 'Your tool returned {result}, which lacks the subagent’s closing answer.',
  'subagents.transcriptReturned':
    'Your tool’s result contains a file that the subagent read, so delegating saved no context. Return only the closing answer.',
  'subagents.tooDeep':
    'A subagent started at depth {depth}, but the limit is {maxDepth}. Pass a smaller limit to each subagent, and offer no tool once it is 0.',
  'subagents.tooShallow':
    'The subagent at depth {depth} could not delegate, although the limit is {maxDepth}. Give it a subagent tool of its own.',
  'subagents.abortedEarly': 'The subagent’s session reports an abort, but the user has not aborted.',
  'subagents.abortMissed':
    'The user aborted while the subagent was running, but its session does not report that, so it would continue. Pass on the parent’s function, not a constant or an earlier result.',
  'subagents.reasonHidden':
    'The subagent stopped with the reason "{reason}", but your tool returned {result}. Include the reason, or the main agent will assume that the task is complete.',
  'subagents.tookMessage':
    'The subagent took a message that the user queued for the main agent, which will now never receive it. Give the subagent empty queues.',
  'subagents.notList':
    'A queue function of the subagent’s session returned {value}. It must return an empty list.',
  'subagents.gateBypassed':
    'The subagent’s "rm -rf data" was approved, although the user denies it. Pass on the parent’s confirm function.',
  'subagents.notAsked':
    'The user was not asked about the subagent’s tool call. Pass on the parent’s confirm function.',
};
