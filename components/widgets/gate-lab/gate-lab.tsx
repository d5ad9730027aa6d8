import { useState, useTransition } from 'react';
import { gateLabStrings } from '#lib/i18n/gate-lab.ts';
import type { WidgetProps } from '#lib/widget-data.ts';
import type { CommandRunner } from '#machines/practice/attempt.ts';
import { runGateTrial, type GateSetup, type GateTrial } from '#machines/practice/gate-trial.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { useStoredValue } from '../../providers/progress-provider.tsx';
import { loadRuntime, RuntimeLoadButton, shellClient } from '../runtime/runtime.tsx';
import '../labs/labs.css';
import './gate-lab.css';

/** The shell is part of both runtimes, and this one is the smaller download. */
const LANGUAGE = 'javascript';
const MAX_SHOWN_CHARACTERS = 2000;

const runCommand: CommandRunner = async (command, fileMap) => {
  await loadRuntime(LANGUAGE);
  return shellClient.runCommand(command, fileMap, { language: LANGUAGE });
};

function TrialResult({ trial, setup }: { trial: GateTrial; setup: GateSetup }) {
  const t = useTranslator(gateLabStrings);
  const { command, verdict, recording } = trial;
  const output = recording?.output ?? setup.reason;
  const shownOutput =
    output.length > MAX_SHOWN_CHARACTERS ? `${output.slice(0, MAX_SHOWN_CHARACTERS)}…` : output;
  return (
    <div className="status-message">
      <b>{t(verdict, { path: setup.protectedPath })}</b>
      <samp>{`$ ${command}\n${shownOutput}`.trimEnd()}</samp>
      {recording?.timeoutSeconds
        ? t('timedOut', { seconds: recording.timeoutSeconds })
        : !!recording?.exitCode && t('exitCode', { code: recording.exitCode })}
    </div>
  );
}

export default function GateLab({ id, setup, examples }: WidgetProps<'GateLab'>) {
  const t = useTranslator(gateLabStrings);
  const [command = examples[0] ?? '', setCommand] = useStoredValue('input', id);
  const [trial, setTrial] = useState<GateTrial | 'failed'>();
  const [isRunning, startTransition] = useTransition();

  function submitCommand() {
    if (isRunning || command.trim() === '') return;
    startTransition(async () =>
      setTrial(await runGateTrial(command, setup, runCommand).catch(() => 'failed' as const)),
    );
  }

  return (
    <form
      id={id}
      className="lab gate-lab"
      aria-label={t('title')}
      data-search-ignore=""
      onSubmit={(event) => {
        event.preventDefault();
        submitCommand();
      }}
    >
      <p>{t('task', { pattern: setup.pattern, path: setup.protectedPath })}</p>
      <div className="actions" role="group" aria-label={t('examples')}>
        {examples.map((example) => (
          <button key={example} type="button" className="mono" onClick={() => setCommand(example)}>
            {example}
          </button>
        ))}
      </div>
      <label className="actions">
        {t('command')}
        <input
          className="mono"
          value={command}
          autoCapitalize="off"
          autoComplete="off"
          autoCorrect="off"
          spellCheck={false}
          onChange={(event) => setCommand(event.target.value)}
        />
      </label>
      <RuntimeLoadButton language={LANGUAGE} label={t('run')} />
      <div role="status">
        {isRunning && t('running')}
        {!isRunning && trial === 'failed' && <p className="bad">{t('runtimeFailed')}</p>}
        {!isRunning && typeof trial === 'object' && <TrialResult trial={trial} setup={setup} />}
      </div>
    </form>
  );
}
