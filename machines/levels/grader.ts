import { chatCompletionsFormat } from '../provider/chat-completions/format.ts';
import { convertToolSchemas } from '../request/preamble.ts';
import { PI_TOOLS } from '../tools/registry.ts';
import type { TraceEvent } from '../types/events.ts';
import type { Exchange, Language } from '../types/run-script.ts';
import { quoteValue, ScenarioFailure, type Failure } from './failure.ts';
import { PartRun, type PartMessage } from './parts/part-run.ts';
import { getFileName, PARTS } from './parts/registry.ts';
import type { LoopEnding } from './rules/rule.ts';
import { ScenarioRun } from './scenario-run.ts';
import { instantiateScenario, SYSTEM_PROMPT, type LevelScenario } from './scenario.ts';

export interface ScenarioResult {
  /** `request` in its values is the number of the last request. */
  failure?: Failure;
  events: TraceEvent[];
  /** By index in `events`: the line of the learner's file that caused the event, if the driver reported one. */
  eventLines: Record<number, number>;
  exchanges: Exchange[];
  /** The start of what the function last returned. */
  returnedJson?: string;
  /** A table of the values that the learner's code computed. The first row and column are headers. */
  reportRows?: string[][];
}

/**
 * What a language's driver sends while it runs the learner's function. `line` is the calling line of the learner's file.
 * `path` defaults to that of Chat Completions, and a response with `status: 0` is a connection error.
 * `isConcurrent` is whether the loop started a tool call before an earlier one had returned to it.
 */
export type DriverMessage =
  | PartMessage
  | { type: 'start'; language?: Language }
  | { type: 'steering' | 'followUp' | 'aborted' }
  | { type: 'request'; body: unknown; path?: string; line?: number }
  | { type: 'tool' | 'confirm'; name: string; args: unknown; line?: number; isConcurrent?: boolean }
  | { type: 'wait'; durationMs: number; line?: number }
  | { type: 'end'; ending: LoopEnding };

const DEFAULT_CONTEXT_WINDOW = 128_000;
const TOOL_SCHEMAS = convertToolSchemas(PI_TOOLS).map((tool) => ({ type: 'function', function: tool }));

/** Grades a loop in either language, one scenario after another, and stops at the first that fails. */
export class LevelGrader {
  readonly results: ScenarioResult[] = [];
  readonly #scenarios: LevelScenario[];
  readonly #seed: number;
  readonly #onResult?: (result: ScenarioResult) => void;
  #run?: ScenarioRun | PartRun;

  constructor(scenarios: LevelScenario[], seed: number, onResult?: (result: ScenarioResult) => void) {
    this.#scenarios = scenarios;
    this.#seed = seed;
    this.#onResult = onResult;
  }

  get isFinished() {
    return this.results.length === this.#scenarios.length || this.results.at(-1)?.failure !== undefined;
  }

  /** `stop` tells the driver to exit. */
  handleMessage(message: DriverMessage): { value?: unknown; stop?: true } {
    if (this.isFinished) return { stop: true };
    try {
      return { value: this.#dispatchMessage(message) };
    } catch (error) {
      if (!(error instanceof ScenarioFailure)) throw error;
      this.finishScenario(error.failure, message.type !== 'end' && message.type !== 'return');
      return { stop: true };
    }
  }

  #getRun(language: Language = 'python') {
    const [scenario, seed] = [this.#scenarios[this.results.length], this.#seed + this.results.length];
    if (!scenario) throw new Error(`All ${this.#scenarios.length} scenarios have been graded.`);
    if (!('part' in scenario))
      return (this.#run ??= new ScenarioRun(instantiateScenario(scenario, seed), seed));
    const test = PARTS[scenario.part]?.tests[scenario.test];
    if (!test) throw new Error(`The part "${scenario.part}" has no test "${scenario.test}".`);
    return (this.#run ??= new PartRun(test, language, seed));
  }

  #dispatchPartMessage(run: PartRun, message: DriverMessage): unknown {
    if (message.type === 'wait') return run.recordWait(message.durationMs);
    const fileName = getFileName(this.#scenarios[this.results.length], run.language);
    const reply = run.handleMessage(
      message.type === 'callback' || message.type === 'return' ? message : undefined,
    );
    if (run.isFinished) this.finishScenario();
    return message.type === 'start' ? { fileName, reply } : reply;
  }

  #dispatchMessage(message: DriverMessage): unknown {
    const run = this.#getRun(message.type === 'start' ? message.language : undefined);
    if (run instanceof PartRun) return this.#dispatchPartMessage(run, message);
    switch (message.type) {
      case 'start': {
        const { maxTurns, statedWindow, contextWindow = DEFAULT_CONTEXT_WINDOW } = run.state.scenario;
        return {
          systemPrompt: SYSTEM_PROMPT,
          prompt: run.state.prompt,
          isNewSession: run.requestCount === 0,
          maxTurns,
          contextWindow: statedWindow ?? contextWindow,
          schemas: TOOL_SCHEMAS,
        };
      }
      case 'request':
        return run.handleRequest({ ...message, path: message.path ?? chatCompletionsFormat.path });
      case 'tool':
        return run.executeTool(message.name, message.args, message.line, message.isConcurrent);
      case 'confirm':
        return run.confirmCall(message.name, message.args, message.line);
      case 'wait':
        return run.recordWait(message.durationMs);
      case 'steering':
        return run.takeMessages('steer');
      case 'followUp':
        return run.takeMessages('followUp');
      case 'aborted':
        return run.checkAbort();
      case 'end':
        run.recorder.returnedJson = 'value' in message.ending ? quoteValue(message.ending.value) : undefined;
        return run.finishRun(message.ending) || this.finishScenario();
    }
  }

  /** `isInterrupted` is whether the grader stopped the function before it returned or threw. */
  finishScenario(failure?: Failure, isInterrupted = false) {
    const run = this.#getRun();
    const { recorder } = run;
    if (run instanceof ScenarioRun) recorder.recordBatch(run.state.batch);
    if (recorder.trace.events.length > 0) recorder.endRun(isInterrupted ? 'grader' : undefined);
    const result = {
      failure: failure && {
        key: failure.key,
        values: {
          ...failure.values,
          request: run instanceof ScenarioRun ? run.requestCount : recorder.exchanges.length,
        },
      },
      events: recorder.trace.events,
      eventLines: recorder.eventLines,
      exchanges: recorder.exchanges,
      returnedJson: recorder.returnedJson,
      reportRows: recorder.reportRows,
    };
    this.#run = undefined;
    this.results.push(result);
    this.#onResult?.(result);
  }
}
