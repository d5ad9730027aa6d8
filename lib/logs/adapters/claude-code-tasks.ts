import { BACKGROUND_START_PATTERN } from '#machines/trace/checks.ts';
import type { ToolCall } from '#machines/types/events.ts';
import { extractText, type LogEntry } from '../entry.ts';
import { extractElement } from './claude-code-records.ts';

type ResultEntry = Extract<LogEntry, { kind: 'result' }>;

/** Whether `call` reads the status or the output of a background task. */
export const isTaskPoll = ({ tool, args }: ToolCall) =>
  tool === 'TaskOutput' ||
  tool === 'BashOutput' ||
  (tool === 'read' && /[/\\]tasks[/\\]\w+\.output$/.test(extractText(args.path)));

/** Writes the outcome of each background command into the result of the call that started it. */
export class BackgroundTasks {
  readonly #runningResultsById = new Map<string, ResultEntry>();

  /** `call` is the call that `result` answers. */
  addResult(call: ToolCall, result: ResultEntry) {
    const { text } = result;
    if (call.isPoll) {
      const taskId = extractText(call.args.task_id ?? call.args.bash_id);
      this.completeTask(taskId, extractElement(text, 'status'), extractElement(text, 'exit_code'));
    }
    const taskId = call.tool === 'bash' && BACKGROUND_START_PATTERN.exec(text)?.[1];
    if (taskId) this.#runningResultsById.set(taskId, result);
  }

  /** `text` can contain any number of `<task-notification>` elements. */
  addNotifications(text: string) {
    for (const element of text.split('<task-notification>').slice(1))
      this.completeTask(
        extractElement(element, 'task-id'),
        extractElement(element, 'status'),
        /exit code (\d+)\)?$/.exec(extractElement(element, 'summary'))?.[1],
      );
  }

  /** Returns whether a running command ended. With a `status` such as `killed`, it neither passed nor failed. */
  completeTask(taskId: string, status: unknown, exitCode?: string) {
    const result = this.#runningResultsById.get(taskId);
    if (!result || (status !== 'completed' && status !== 'failed')) return false;
    this.#runningResultsById.delete(taskId);
    result.isError = status === 'failed' || Number(exitCode) > 0;
    const outcome = `${result.isError ? 'failed' : 'completed'}${exitCode ? ` with exit code ${exitCode}` : ''}`;
    result.text = `[Reported later: the command ${outcome}]\n${result.text}`;
    return true;
  }
}
