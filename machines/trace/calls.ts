import { PI_TOOLS } from '../tools/registry.ts';
import type { Beat, ToolCall, ToolResult } from '../types/events.ts';
import { occurredBefore, type CallRecord } from './trace.ts';

/** Returns a call's path or command, or else a summary of its arguments. */
export function getPrimaryArgument({ args }: ToolCall): string {
  const values = Object.values(args);
  const primaryArgument = args.path ?? args.command ?? (values.length === 1 ? values[0] : undefined);
  if (typeof primaryArgument === 'string') return primaryArgument;
  return values.length > 0 ? JSON.stringify(args) : '';
}

export const getTestReport = ({ result }: { result?: ToolResult }) => result?.tests;

/** A call's beat, for a turn whose author names none. */
export const getCallBeat = ({ tool, args, beat }: ToolCall): Beat =>
  beat ?? PI_TOOLS.get(tool)?.getBeat?.(args) ?? 'gather';

/** Returns a call's 1-based rank in the completion order of its batch. */
export const getCompletionRank = (record: CallRecord, batch: readonly CallRecord[]) =>
  batch.filter(({ ended }) => ended && record.ended && ended.index <= record.ended.index).length;

export function getCallStatus({ gateAsked, executed, ended }: CallRecord, eventCount: number) {
  if (occurredBefore(ended, eventCount)) return 'finished';
  if (occurredBefore(executed, eventCount)) return 'running';
  return occurredBefore(gateAsked, eventCount) ? 'gated' : 'waiting';
}

export const getToolLabel = ({ label, tool }: ToolCall) => label ?? tool;
