import { getArgumentError } from '../tools/arguments.ts';
import { createBashResult } from '../tools/bash.ts';
import { PI_TOOLS } from '../tools/registry.ts';
import { getPrimaryArgument } from '../trace/calls.ts';
import type { ToolCall, ToolResult } from '../types/events.ts';
import { applyChanges } from '../types/file-map.ts';
import { createErrorResult } from '../types/tool.ts';
import { quoteValue, ScenarioFailure } from './failure.ts';
import type { ScenarioCall } from './scenario.ts';

/** A tool call that the provider has sent. `apiId` is its id in requests and responses. */
export interface IssuedCall {
  apiId: string;
  call: ToolCall;
  script: ScenarioCall;
  /** Set once the loop has run it. */
  result?: ToolResult;
  /** The line of the learner's file that last ran it or asked about it. */
  line?: number;
}

const toComparableJson = (args: unknown) => JSON.stringify(Object.entries(Object(args)).sort());

export const describeCall = ({ apiId, call }: IssuedCall) => ({
  id: apiId,
  call: `${call.tool} ${getPrimaryArgument(call)}`.trim(),
});

export const isExecutable = ({ call, script }: IssuedCall) =>
  PI_TOOLS.has(call.tool) && script.rawArguments === undefined;

/** The tool calls of one response, which the loop may run in any order. */
export class Batch {
  readonly calls: IssuedCall[];

  constructor(calls: IssuedCall[] = []) {
    this.calls = calls;
  }

  get executedCount() {
    return this.calls.filter(({ result }) => result).length;
  }

  /** Of several equal calls, prefers one that has not run. */
  findCall(tool: string, args: unknown): IssuedCall | undefined {
    const matches = this.calls.filter(
      (issued) =>
        isExecutable(issued) &&
        issued.call.tool === tool &&
        toComparableJson(issued.call.args) === toComparableJson(args),
    );
    return matches.find(({ result }) => !result) ?? matches[0];
  }

  /** Throws unless the batch has this call and it has not run. */
  executeCall(tool: string, args: unknown, fileMap: Map<string, string>) {
    const [issued, definition] = [this.findCall(tool, args), PI_TOOLS.get(tool)];
    if (!issued || !definition)
      throw new ScenarioFailure('unexpectedExecution', { tool, args: quoteValue(args) });
    if (issued.result) throw new ScenarioFailure('executedTwice', describeCall(issued));
    const { recording } = issued.script;
    const argumentError = getArgumentError(tool, definition, issued.call.args);
    const result = argumentError
      ? createErrorResult(argumentError)
      : recording
        ? createBashResult(recording, fileMap)
        : definition.execute(issued.call.args, fileMap);
    applyChanges(fileMap, result.changes);
    return Object.assign(issued, { result });
  }
}
