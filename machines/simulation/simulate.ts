import { createBashResult } from '../tools/bash.ts';
import { estimateTokens, TokenCounter } from '../trace/token-counter.ts';
import { Trace } from '../trace/trace.ts';
import type { ToolCall, ToolResult, TraceEvent } from '../types/events.ts';
import { applyChanges, createFileMap } from '../types/file-map.ts';
import { DEFAULT_TOOL_DURATION_MS, type RunScript, type SimulationOptions } from '../types/run-script.ts';
import { createErrorResult } from '../types/tool.ts';
import type { AgentDefinition, LoopEnvironment, ScheduledUserAction, Simulation } from './environment.ts';
import { createHooks } from './hooks.ts';
import { runLoop } from './run-loop.ts';
import { ScriptedModel } from './scripted-model.ts';

/** Schedules each scripted user message during the model call that precedes the turn it opens. */
const scheduleScriptedMessages = ({ turns }: RunScript) =>
  turns.flatMap(({ steer, followUp }, turnIndex): ScheduledUserAction[] => {
    const text = steer ?? followUp;
    if (text === undefined) return [];
    const action = steer === undefined ? 'followUp' : 'steer';
    return [{ triggerEvent: `assistant_start:${turnIndex}`, delayMs: 1, action, text }];
  });

/**
 * Simulates `run`, or replays `loggedEvents` unchanged if they are given. The returned `trace` and `tokenCounter` grow
 * as `events` is consumed. `events` is infinite for a run that repeats without a limit.
 */
export function simulateRun(
  run: RunScript,
  agent: AgentDefinition,
  options: SimulationOptions,
  userActions: readonly ScheduledUserAction[] = [],
  loggedEvents?: Iterable<TraceEvent>,
) {
  const trace = new Trace();
  const tokenCounter = new TokenCounter(
    trace,
    estimateTokens(agent.getSystemPrompt(run, options).characterCount),
  );
  const model = new ScriptedModel(run, trace);
  const tools = agent.getTools(run);
  const fileMap = createFileMap(run.files);

  function computeResult(call: ToolCall): ToolResult {
    const { recording, tests } = model.findScriptedCall(call) ?? {};
    if (!recording)
      return (
        tools.get(call.tool)?.execute(call.args, fileMap) ?? createErrorResult(`Tool ${call.tool} not found`)
      );
    if (run.origin === 'captured')
      return { text: recording.output, isError: recording.exitCode !== 0, tests };
    return { ...createBashResult(recording, fileMap), tests };
  }

  const environment: LoopEnvironment = {
    ...createHooks(run, options, trace, tokenCounter),
    settings: { mode: options.mode, tools },
    prompt: run.prompt,
    generateResponse: () => model.generateResponse(),
    createToolExecution: (call) => ({
      durationMs: model.findScriptedCall(call)?.durationMs ?? DEFAULT_TOOL_DURATION_MS.tool,
      lockPath: tools.get(call.tool)?.getLockPath?.(call.args),
      abortedText: tools.get(call.tool)?.abortedText,
      execute() {
        const result = computeResult(call);
        applyChanges(fileMap, result.changes);
        return result;
      },
    }),
  };

  function* recordEvents(): Simulation {
    const adaptedEnvironment =
      agent.adaptEnvironment?.(environment, run, options, { trace, tokenCounter }) ?? environment;
    for (const event of loggedEvents ??
      runLoop(adaptedEnvironment, [...scheduleScriptedMessages(run), ...userActions])) {
      // The recorded run continued after the excerpt's last turn.
      if (event.type === 'agent_end' && run.excerpt?.turnsAfter) return;
      trace.appendEvent(event);
      yield event;
    }
  }

  return { trace, tokenCounter, model, events: recordEvents() };
}
