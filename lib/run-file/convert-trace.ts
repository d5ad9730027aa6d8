import type { RunRecord } from '#machines/trace/runs.ts';
import type { CallRecord, Trace } from '#machines/trace/trace.ts';
import type { ToolArguments } from '#machines/types/events.ts';

const NO_RESULT = '(The log holds no result for this call.)';
const NO_PROMPT = '(The log holds no prompt for this run.)';
const NO_TEXT = '(no text)';
/** Separates an excerpt's prompt from the messages that open its first turn. */
export const OMITTED_TURNS_PATTERN = /\n\n\[… \d+ turns? omitted …\]/;

export type CallEntry = ({ bash: string } | { tool: string; args: ToolArguments }) & {
  label?: string;
  exit?: number;
  output: string;
};

/** Turn numbers of a trace. Both ends are inclusive. */
export interface TurnRange {
  first: number;
  last: number;
}

function createCallEntry({ call: { tool, args, loggedTool }, result }: CallRecord): CallEntry {
  const isPlainCommand =
    tool === 'bash' &&
    Object.keys(args).length === 1 &&
    typeof args.command === 'string' &&
    args.command.trim() !== '';
  return {
    ...(isPlainCommand ? { bash: String(args.command) } : { tool: tool.trim() || '?', args }),
    label: loggedTool,
    exit: result?.isError === false ? undefined : 1,
    output: result?.text ?? NO_RESULT,
  };
}

/**
 * Converts `run`, or its turns in `range`, to the data of a captured run file, and counts the content that the format
 * cannot represent.
 */
export function convertTraceToRunFile(trace: Trace, run: RunRecord, title: string, range?: TurnRange) {
  const { first = 0, last = Infinity } = range ?? {};
  const keptTurns = run.turns.filter(({ number }) => number >= first && number <= last);
  const turnsBefore = run.turns.filter(({ number }) => number < first).length;
  const turnsAfter = run.turns.length - keptTurns.length - turnsBefore;
  const runEvents = trace.events.slice(run.startIndex, run.endIndex);
  const findTurnStart = (number: number) =>
    runEvents.findIndex((event) => event.type === 'turn_start' && event.turn === number);
  const events = runEvents.slice(
    turnsBefore > 0 ? findTurnStart(first) : 0,
    turnsAfter > 0 ? findTurnStart(last + 1) : undefined,
  );
  const isLast = (index: number) => index === keptTurns.length - 1;
  const messagesByTurn = new Map<number | undefined, string[]>();
  for (const { message, delivered } of trace.deliveries.values()) {
    if (message.via !== 'prompt')
      messagesByTurn.set(delivered?.turn, [
        ...(messagesByTurn.get(delivered?.turn) ?? []),
        message.text.trim() || NO_TEXT,
      ]);
  }
  const followUps = new Set(
    [...trace.deliveries.values()].flatMap(({ message, delivered }) =>
      message.via === 'followUp' ? delivered?.turn : [],
    ),
  );
  // A message from the host, such as a task notification, continues a run after a closing answer as a follow-up does.
  const closingTurns = new Set(
    run.turns.flatMap(({ number, response }) =>
      response?.stopReason === 'stop' && response.calls.length === 0 && !messagesByTurn.has(number + 1)
        ? number
        : [],
    ),
  );
  let [openTurn, omittedHostMessageCount] = [0, 0];
  for (const event of events) {
    if (event.type === 'turn_start') openTurn = event.turn;
    else if (event.type === 'assistant_start') openTurn = 0;
    else if (event.type === 'custom_entry' && event.isSent) {
      if (closingTurns.has(openTurn - 1)) {
        messagesByTurn.set(openTurn, [...(messagesByTurn.get(openTurn) ?? []), event.text.trim() || NO_TEXT]);
        followUps.add(openTurn);
      } else omittedHostMessageCount++;
    }
  }

  const turns: {
    steer?: string;
    followUp?: string;
    say?: string;
    stop?: string;
    calls?: CallEntry[];
  }[] = [];
  const pendingMessages: string[] = [];
  const hasPrompt = runEvents.some(
    (event) => event.type === 'user_message' && event.message.via === 'prompt',
  );
  let [prompt, retriedCount] = [run.prompt.trim() || (hasPrompt ? NO_TEXT : NO_PROMPT), 0];
  if (turnsBefore > 0) prompt += `\n\n[… ${turnsBefore} ${turnsBefore > 1 ? 'turns' : 'turn'} omitted …]`;
  keptTurns.forEach(({ number, response, calls }, index) => {
    pendingMessages.push(...(messagesByTurn.get(number) ?? []));
    const stop =
      response?.stopReason === 'error' || response?.stopReason === 'aborted'
        ? response.stopReason
        : undefined;
    const hasNextMessage = messagesByTurn.has(number + 1);
    // The loop would end at this response. Pi continued because of a retry or an extension.
    if (!isLast(index) && (stop || (calls.length === 0 && !hasNextMessage))) return void retriedCount++;
    const message = pendingMessages.splice(0).join('\n\n');
    if (turns.length === 0 && message) prompt += `\n\n${turnsBefore > 0 ? '[Later message] ' : ''}${message}`;
    const key = followUps.has(number) && !turns.at(-1)?.calls ? 'followUp' : 'steer';
    const say = response?.text.trim() || (calls.length > 0 || stop ? undefined : NO_TEXT);
    turns.push({
      ...(turns.length > 0 && message && { [key]: message }),
      say,
      stop,
      calls: calls.length > 0 ? calls.map(createCallEntry) : undefined,
    });
  });

  const images = events.flatMap(
    (event) =>
      (event.type === 'user_message'
        ? event.message.images
        : event.type === 'tool_end'
          ? event.result.images
          : []) ?? [],
  );
  const omittedCounts = {
    'retried response': retriedCount,
    'block of thinking': keptTurns.filter(({ response }) => response?.thinking).length,
    image: images.length,
    compaction: events.filter(({ type }) => type === 'compaction').length,
    'message from a shell command or an extension': omittedHostMessageCount,
  };
  const excerpt =
    turnsBefore + turnsAfter > 0
      ? { firstLogTurn: keptTurns[0]?.number, turnsBefore, turnsAfter }
      : undefined;
  return { file: { title, origin: 'captured', excerpt, prompt, turns }, leftOut: omittedCounts };
}
