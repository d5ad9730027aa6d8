import { useEffect, useState } from 'react';
import { playgroundStrings } from '#lib/i18n/playground.ts';
import type { Report } from '#lib/loop-project/typescript/eval-runner.ts';
import type { LoopDriver } from '#lib/playground/run/session.ts';
import { getErrorMessage } from '#lib/playground/run/tools.ts';
import { runTrial } from '#lib/playground/run/trial.ts';
import type { RunPolicy, RunServices } from '#lib/playground/run/types.ts';
import type { Language } from '#machines/types/run-script.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { Metric } from '../ui/metric.tsx';
import { loadRuntime, shellClient } from '../widgets/runtime/runtime.tsx';
import { Field } from './field.tsx';
import { useTokenFormatter } from './usage.tsx';

const MAX_TRIALS_PER_TASK = 10;
const PRICE_FIELDS = ['inputPrice', 'outputPrice'] as const;

interface TrialRow {
  taskName: string;
  passed: boolean;
  turnCount: number;
  tokenCount: number;
  isEstimate: boolean;
}

interface EvalState {
  rows: TrialRow[];
  trialCount: number;
  /** Set while the eval runs. */
  controller?: AbortController;
  report?: Report;
  error?: string;
}

interface EvalPanelProps {
  policy: RunPolicy;
  createServices: (language: Language) => RunServices;
  createDriver: () => LoopDriver;
  /** Returns false, and focuses the field, if a setting is invalid. */
  validateSettings: () => boolean;
}

function TrialTable({ rows }: { rows: TrialRow[] }) {
  const t = useTranslator(playgroundStrings);
  const formatTokens = useTokenFormatter();
  return (
    <table aria-label={t('trials')}>
      <thead>
        <tr>
          {(['taskSection', 'hiddenTests', 'turns', 'tokens'] as const).map((key) => (
            <th key={key}>{t(key)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ taskName, passed, turnCount, tokenCount, isEstimate }, index) => (
          <tr key={index}>
            <td>{taskName}</td>
            <td className={passed ? 'good' : 'bad'}>{t(passed ? 'passed' : 'failed')}</td>
            <td>{turnCount}</td>
            <td>{formatTokens(tokenCount, isEstimate)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function EvalPanel({ policy, createServices, createDriver, validateSettings }: EvalPanelProps) {
  const t = useTranslator(playgroundStrings);
  const [{ rows, trialCount, controller, report, error }, setState] = useState<EvalState>({
    rows: [],
    trialCount: 0,
  });
  const updateState = (change: Partial<EvalState>) => setState((state) => ({ ...state, ...change }));
  useEffect(() => () => controller?.abort(), [controller]);

  async function startEval(fields: FormData) {
    if (!validateSettings()) return;
    const newController = new AbortController();
    const { signal } = newController;
    const seeds = Array.from({ length: Number(fields.get('trials')) }, (_, index) => index + 1);
    setState({ rows: [], trialCount: 0, controller: newController });
    const driveLoop = createDriver();
    // The cost is shown only if it is positive, which requires both prices.
    const getPrice = (name: string) =>
      PRICE_FIELDS.every((field) => fields.get(field)) ? Number(fields.get(name)) : 0;
    let isEstimate = false;
    try {
      const [{ runExerciseEval }, { EVAL_TASKS }] = await Promise.all([
        import('#lib/playground/exercise-eval.ts'),
        import('#machines/evals/tasks.ts'),
      ]);
      updateState({ trialCount: EVAL_TASKS.length * seeds.length });
      const finalReport = await runExerciseEval({
        seeds,
        prices: { input: getPrice('inputPrice'), output: getPrice('outputPrice') },
        async runAgent({ name, language, prompt }, files) {
          await loadRuntime(language);
          const workspace = { name, title: name, language, prompt, files };
          const trial = await runTrial(workspace, {
            services: createServices(language),
            driveLoop,
            policy,
            signal,
          });
          isEstimate = trial.isEstimate;
          return trial;
        },
        createTestRunner:
          ({ language }) =>
          (command, files) =>
            shellClient.runCommand(command, files, { language, signal, isIsolated: true }),
        onTrial({ task, passed, usage }) {
          signal.throwIfAborted();
          const tokenCount = usage.reduce((sum, { input, output }) => sum + input + output, 0);
          const row = { taskName: task.name, passed, turnCount: usage.length, tokenCount, isEstimate };
          setState((state) => ({ ...state, rows: [...state.rows, row] }));
        },
      });
      updateState({ report: finalReport, controller: undefined });
    } catch (cause) {
      updateState({
        error: signal.aborted ? t('evalStopped') : getErrorMessage(cause),
        controller: undefined,
      });
    }
  }

  return (
    <section className="stack eval-panel needs-script" aria-label={t('evalSection')}>
      <h2>{t('evalSection')}</h2>
      <p className="muted">{t('evalNote')}</p>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (!controller) void startEval(new FormData(event.currentTarget));
        }}
      >
        <Field label={t('trialsPerTask')}>
          {(id) => (
            <input
              id={id}
              name="trials"
              type="number"
              required
              min={1}
              max={MAX_TRIALS_PER_TASK}
              defaultValue={1}
            />
          )}
        </Field>
        {PRICE_FIELDS.map((name) => (
          <Field key={name} label={t(name)}>
            {(id) => <input id={id} name={name} type="number" min={0} step="any" />}
          </Field>
        ))}
        <div className="actions">
          <button aria-disabled={Boolean(controller)}>{t('runEval')}</button>
          <button type="button" aria-disabled={!controller} onClick={() => controller?.abort()}>
            {t('stopEval')}
          </button>
        </div>
      </form>
      <p role="status">{trialCount > 0 && t('evalProgress', { done: rows.length, total: trialCount })}</p>
      {controller && <progress aria-label={t('trials')} value={rows.length / (trialCount || 1)} />}
      {error && (
        <p role="alert" className="status-message bad">
          {error}
        </p>
      )}
      {report && (
        <div className="figures">
          <Metric value={`${t.formatNumber(report.passRate * 100)}%`}>
            {t('passRate', { n: report.trialCount })}
          </Metric>
          <Metric value={t.formatNumber(report.meanTurns, 1)}>{t('meanTurns')}</Metric>
          {report.meanCost > 0 && (
            <Metric
              value={`${rows.some((row) => row.isEstimate) ? '≈' : ''}$${t.formatNumber(report.meanCost, 4)}`}
            >
              {t('meanCost')}
            </Metric>
          )}
        </div>
      )}
      {rows.length > 0 && <TrialTable rows={rows} />}
    </section>
  );
}
