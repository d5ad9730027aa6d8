import { useState } from 'react';
import { generateSeed } from '#lib/loop-project/scenario-tests/seed.ts';
import type { StringTable } from '#lib/i18n/translator.ts';
import type { ScenarioResult } from '#machines/levels/grader.ts';
import {
  COMMAND_TIMEOUT_SECONDS,
  type LevelSubmission,
  type WorkerProgress,
} from '#workers/shell/protocol.ts';
import { loadRuntime, shellClient } from '../runtime/runtime.tsx';

export interface Grade {
  submission: LevelSubmission;
  /** They end at the first scenario that failed. */
  results: ScenarioResult[];
  output: string;
  failureStrings: StringTable;
}

export function useGrading() {
  const [status, setStatus] = useState<'idle' | 'running' | 'failed'>('idle');
  const [grade, setGrade] = useState<Grade>();

  /** Resolves to the results, or to `undefined` if the runtime failed. */
  async function gradeCode(unseededSubmission: Omit<LevelSubmission, 'seed'>) {
    const submission = { ...unseededSubmission, seed: generateSeed() };
    const results: ScenarioResult[] = [];
    setStatus('running');
    const onProgress = (progress: WorkerProgress) => 'result' in progress && results.push(progress.result);
    const stringsModule = import('#lib/i18n/level-failures.ts').catch(() => undefined);
    const reply = await loadRuntime(submission.language)
      .then(() =>
        shellClient.sendRequest({ type: 'grade', submission }, { language: submission.language }, onProgress),
      )
      .catch(() => undefined);
    const { failureStrings } = (await stringsModule) ?? {};
    setStatus(reply && failureStrings ? 'idle' : 'failed');
    if (!reply || !failureStrings) return undefined;
    if (reply.type === 'timedOut')
      results.push({
        failure: { key: 'timedOut', values: { seconds: COMMAND_TIMEOUT_SECONDS } },
        events: [],
        eventLines: {},
        exchanges: [],
      });
    setGrade({ submission, results, failureStrings, output: reply.type === 'graded' ? reply.output : '' });
    return results;
  }

  return { status, grade, gradeCode };
}
