import {
  DEFAULT_TOOL_DURATION_MS,
  DEFAULT_MODEL_DURATION_MS,
  type Goal,
  type GoalCondition,
  type Offer,
  type RunScript,
  type ScriptedCall,
  type ScriptedTurn,
} from '#machines/types/run-script.ts';
import { addCommandBeat } from '#machines/command-analysis/command-classification.ts';
import { applyBashLimits } from '#machines/tools/bash-limits.ts';
import { DEFAULT_RETRY_SETTINGS, PROVIDER_ERRORS } from '#machines/simulation/session/provider-errors.ts';
import type { ToolArguments } from '#machines/types/events.ts';
import type { YamlPath } from '../../yaml/yaml-file.ts';
import { listProviderErrors } from './provider-errors.ts';
import type { CallEntry, RunFile, TurnEntry } from './schema.ts';
import { getCallKind } from './turn-schema.ts';
import { summarizeTests } from '#machines/command-analysis/test-report.ts';

/** The location and the YAML entry from which `call` was created. */
export interface CallSource {
  path: YamlPath;
  entry: Omit<CallEntry, 'ifBlocked'>;
  call: ScriptedCall;
}

type GoalEntry = RunFile['goals'][number];

/** Removes the properties of `value` that are `undefined`, which would otherwise be serialized into the page. */
function omitUndefined<T extends object>(value: T): T {
  for (const key in value) if (value[key] === undefined) delete value[key];
  return value;
}

function getToolArguments(entry: CallSource['entry']): ToolArguments {
  const { read, offset, limit, edit, edits, write, content, bash, search, calculator } = entry;
  const argumentsByKind = {
    read: { path: read?.normalize('NFC'), offset, limit },
    edit: { path: edit?.normalize('NFC'), edits },
    write: { path: write?.normalize('NFC'), content },
    bash: { command: bash },
    search: { query: search },
    calculator: { expression: calculator },
    tool: { ...entry.args },
  };
  return omitUndefined(argumentsByKind[getCallKind(entry) ?? 'tool']);
}

/** Returns the recording as the run file stores it, without truncation. */
export const getRawRecording = ({ output, exit = 0, changes }: CallSource['entry']) =>
  output === undefined ? undefined : omitUndefined({ output, exitCode: exit, changes });

function toGoalCondition(entry: NonNullable<GoalEntry['happens']>): GoalCondition {
  return omitUndefined<GoalCondition>({
    changedPath: entry.changes,
    containedText: entry.containing,
    passingCommand: entry.passes,
    asksAtGate: entry.asks,
  });
}

function toGoal(entry: GoalEntry): Goal {
  return omitUndefined<Goal>({
    id: entry.id,
    text: entry.text,
    hint: entry.hint,
    required: entry.happens && toGoalCondition(entry.happens),
    prerequisite: entry.after && toGoalCondition(entry.after),
    forbidden: entry.never?.map(toGoalCondition),
  });
}

/**
 * Maps a run file to the script that the simulator plays. YAML keys are public, so each is mapped by name and none is
 * spread into a domain type. `sources` is indexed by `ScriptedCall.sourceIndex`.
 */
export function createRunScript(file: RunFile) {
  const sources: CallSource[] = [];

  function toCall(entry: CallEntry, path: YamlPath): ScriptedCall {
    const kind = getCallKind(entry) ?? 'tool';
    const call = addCommandBeat(
      omitUndefined<ScriptedCall>({
        tool: entry.tool ?? kind,
        args: getToolArguments(entry),
        label: entry.label,
        durationMs: entry.ms ?? DEFAULT_TOOL_DURATION_MS[kind],
        note: entry.note,
        ifBlocked: entry.ifBlocked && toTurns(entry.ifBlocked, [...path, 'ifBlocked']),
      }),
    );
    const recording = getRawRecording(entry);
    if (recording) call.recording = file.origin === 'captured' ? recording : applyBashLimits(recording);
    const tests = summarizeTests(call, call.recording?.output);
    if (tests) call.tests = tests;
    call.sourceIndex = sources.push({ path, entry, call }) - 1;
    return call;
  }

  function toTurns(entries: TurnEntry[], path: YamlPath): ScriptedTurn[] {
    return entries.map((entry, turnIndex) =>
      omitUndefined<ScriptedTurn>({
        id: entry.id,
        beat: entry.beat,
        note: entry.note,
        text: entry.say,
        thinking: entry.thinking,
        givesUp: entry.givesUp,
        steer: entry.steer,
        followUp: entry.followUp,
        stopReason: entry.error ? 'error' : entry.stop,
        error: entry.error && PROVIDER_ERRORS[entry.error].message,
        malformedText: entry.garbled,
        durationMs: entry.ms ?? DEFAULT_MODEL_DURATION_MS,
        calls: entry.calls.map((call, callIndex) => toCall(call, [...path, turnIndex, 'calls', callIndex])),
      }),
    );
  }

  function toOffer(entry: RunFile['offers'][number], offerIndex: number): Offer {
    return omitUndefined<Offer>({
      text: entry.text,
      repeatAnswer: entry.ifRepeated,
      replies: entry.replies.map((reply, replyIndex) =>
        omitUndefined<Offer['replies'][number]>({
          beforeTurnId: reply.by,
          resumesScript: reply.resume,
          turns: toTurns(reply.turns, ['offers', offerIndex, 'replies', replyIndex, 'turns']),
        }),
      ),
    });
  }

  const script = omitUndefined<Omit<RunScript, 'name'>>({
    title: file.title,
    origin: file.origin,
    excerpt: file.excerpt && { turnsBefore: file.excerpt.turnsBefore, turnsAfter: file.excerpt.turnsAfter },
    isTrimmed: file.trimmedTexts ? true : undefined,
    prompt: file.prompt,
    note: file.note,
    goals: file.goals.map(toGoal),
    toolNames: file.tools,
    listsToolsOnError: file.helpfulErrors,
    noResultText: file.noResult,
    extraInstruction: file.instruction,
    turns: toTurns(file.turns ?? [], ['turns']),
    repeat: file.repeat && toTurns(file.repeat, ['repeat']),
    offers: file.offers.map(toOffer),
  });
  if (listProviderErrors(file).length > 0) script.retry = file.retry ?? DEFAULT_RETRY_SETTINGS;
  if (file.gate) script.gate = { match: file.gate.match, reason: file.gate.reason };
  if (file.compaction) {
    script.compaction = {
      contextWindowTokens: file.compaction.window,
      reserveTokens: file.compaction.reserve,
      keepRecentTokens: file.compaction.keep,
      summaries: file.compaction.summaries,
    };
  }
  return { script, sources };
}
