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
    description: 'Delegate a task to an agent that cannot see this conversation. Returns its closing answer.',
    parameters: { type: 'object', properties: { task: { type: 'string' } }, required: ['task'] },
  },
};

/** Returns `tools` and a tool that calls `runLoop`. Subagents can nest `maxDepth` deep. */
export function addSubagentTool(tools: Tools, session: Session, runLoop: RunLoop, maxDepth: number): Tools {
  if (maxDepth === 0) return tools;

  async function runSubagent({ task }: { task: string }) {
    const child = {
      ...session,
      messages: session.messages.slice(0, 1),
      takeSteering: () => [],
      takeFollowUps: () => [],
    };
    const childTools = addSubagentTool(tools, child, runLoop, maxDepth - 1);
    const result = await runLoop(childTools, task, child);
    const text = result.text || '(no text)';
    return result.reason === 'done' ? text : `The subagent stopped early (${result.reason}): ${text}`;
  }

  return { ...tools, subagent: { schema: SCHEMA, run: runSubagent } };
}
