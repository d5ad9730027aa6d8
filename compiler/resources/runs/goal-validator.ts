import { findFirstEventIndex, isGoalMet } from '#machines/playback/run-summary.ts';
import { isShellCall } from '#machines/tools/registry.ts';
import { getPrimaryArgument } from '#machines/trace/calls.ts';
import type { Trace } from '#machines/trace/trace.ts';
import type { Goal, GoalCondition } from '#machines/types/run-script.ts';
import { formatSuggestion, type DiagnosticCollector } from '../../diagnostics/diagnostics.ts';
import type { LoadedRun } from './run-loader.ts';

/** Collects what the branches of a run do, and reports the goals that they cannot meet or cannot fail. */
export class GoalValidator {
  readonly #loaded: LoadedRun;
  readonly #metGoals = new Set<Goal>();
  /** The conditions that no branch has satisfied. */
  readonly #unmatchedConditions: Set<GoalCondition>;
  /** The changed files and their parent directories. */
  readonly #changedPaths = new Set<string>();
  readonly #passingCommands = new Set<string>();

  constructor(loaded: LoadedRun) {
    this.#loaded = loaded;
    this.#unmatchedConditions = new Set(
      loaded.run.goals.flatMap(({ required, prerequisite, forbidden = [] }) =>
        [required ?? [], prerequisite ?? [], forbidden].flat(),
      ),
    );
  }

  addBranch(trace: Trace) {
    for (const goal of this.#loaded.run.goals) if (isGoalMet(goal, trace)) this.#metGoals.add(goal);
    for (const condition of this.#unmatchedConditions)
      if (findFirstEventIndex(trace, condition) < Infinity) this.#unmatchedConditions.delete(condition);
    if (this.#unmatchedConditions.size === 0) return;
    for (const { call, result } of trace.calls) {
      if (isShellCall(call) && result?.isError === false) this.#passingCommands.add(getPrimaryArgument(call));
      for (const { path } of result?.changes ?? [])
        for (const { index } of path.matchAll(/\/|$/g)) this.#changedPaths.add(path.slice(0, index));
    }
  }

  reportProblems(diagnostics: DiagnosticCollector) {
    const { run, yaml } = this.#loaded;
    for (const [goalIndex, goal] of run.goals.entries()) {
      const locate = (...path: (string | number)[]) => yaml.getLocation(['goals', goalIndex, ...path]);
      const { required, prerequisite, forbidden = [] } = goal;
      const canFail = forbidden.some((condition) => !this.#unmatchedConditions.has(condition));
      for (const [index, condition] of forbidden.entries()) {
        if (!this.#unmatchedConditions.has(condition)) continue;
        const { cause, hint } = this.#explainCondition(condition);
        const message = `${cause}, so this condition cannot fail the goal.`;
        if (canFail) diagnostics.addWarning(locate('never', index), message, hint);
        else diagnostics.addError(locate('never', index), message, hint);
      }
      if (this.#metGoals.has(goal)) continue;
      const unmatched = [required, prerequisite].find(
        (condition) => condition && this.#unmatchedConditions.has(condition),
      );
      const explanation = unmatched && this.#explainCondition(unmatched);
      const generalHint = required
        ? 'Its conditions never hold together. Offer a message that leads to it, or give a call "ifBlocked".'
        : 'A goal with only "never" also needs a closing "say", so an abort does not meet it. Offer a message, give the call "ifBlocked", or add "happens".';
      diagnostics.addError(
        unmatched ? locate(unmatched === required ? 'happens' : 'after') : locate(),
        'No branch of the run meets this goal.',
        explanation ? `${explanation.cause}. ${explanation.hint}` : generalHint,
      );
    }
  }

  #explainCondition({ changedPath, containedText, passingCommand }: GoalCondition) {
    if (passingCommand !== undefined)
      return {
        cause: `No branch has a successful command that contains "${passingCommand}"`,
        hint: formatSuggestion(passingCommand, this.#passingCommands, 'Name a command that succeeds.'),
      };
    if (changedPath === undefined)
      return { cause: 'No branch asks at a gate', hint: 'Add a tool call, or remove "asks".' };
    if (this.#changedPaths.has(changedPath))
      return {
        cause: `No branch changes "${changedPath}" to text that contains "${containedText}"`,
        hint: 'Copy the value of "containing" from the call that writes it.',
      };
    return {
      cause: `No branch changes "${changedPath}"`,
      hint: formatSuggestion(changedPath, this.#changedPaths, 'Name a path that a call changes.'),
    };
  }
}
