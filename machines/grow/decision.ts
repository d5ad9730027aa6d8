import { isShellCall } from '../tools/registry.ts';
import type { RunScript } from '../types/run-script.ts';
import { getPrimaryArgument, getTestReport } from '../trace/calls.ts';
import { getFileSnapshot } from '../trace/file-snapshots.ts';
import type { Trace } from '../trace/trace.ts';

export interface BacklogItem {
  task: string;
  /** The run that works on this item. If it is `undefined`, `blocker` gives the reason. */
  run?: RunScript;
  blocker?: string;
  unblockCondition?: string;
}

export interface Backlog {
  title: string;
  scope: string;
  prompt: string;
  items: BacklogItem[];
}

/** The worker's report, which is the only input to the decision. */
export interface Handoff {
  item: BacklogItem;
  changedPaths: string[];
  check?: { command: string; result: string; passed: boolean };
  isClosed: boolean;
  remainingItems: BacklogItem[];
}

export type GrowStopReason = 'done' | 'repeated' | 'regressed' | 'blocked' | 'redirected';

/** `item` is closed if the last shell command in `trace` succeeded. */
export function createHandoff(item: BacklogItem, openItems: BacklogItem[], trace: Trace): Handoff {
  const lastCommand = trace.calls.findLast(({ call }) => isShellCall(call));
  const passed = lastCommand?.result?.isError === false;
  const result =
    (lastCommand && getTestReport(lastCommand)?.counts) ?? lastCommand?.result?.text.split('\n').at(-1) ?? '';
  return {
    item,
    changedPaths: getFileSnapshot(item.run?.files, trace).changes.map(({ path }) => path),
    check: lastCommand && { command: getPrimaryArgument(lastCommand.call), result, passed },
    isClosed: passed,
    remainingItems: openItems.filter((candidate) => candidate !== item || !passed),
  };
}

export const createCheckpoint = ({ item, changedPaths, check, isClosed }: Handoff) => ({
  item: item.task,
  files: changedPaths.join(', '),
  validation: check?.result ?? '',
  blocker: isClosed ? '' : (item.blocker ?? ''),
  plan: isClosed ? ('closed' as const) : ('unchanged' as const),
});

/** The `grow-loop` skill's decision. Returns `undefined` if the loop should continue. */
export function decideStopReason(latest: Handoff, previousHandoffs: Handoff[]): GrowStopReason | undefined {
  const previous = previousHandoffs.at(-1);
  const passedBefore = previousHandoffs.some(
    ({ check }) => check?.passed && check.command === latest.check?.command,
  );
  if (latest.remainingItems.length === 0) return 'done';
  if (previous && JSON.stringify(createCheckpoint(previous)) === JSON.stringify(createCheckpoint(latest)))
    return 'repeated';
  if (!latest.isClosed && passedBefore && latest.changedPaths.length > 0) return 'regressed';
  if (!latest.remainingItems.some(({ run }) => run)) return 'blocked';
}
