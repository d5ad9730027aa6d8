'use client';

import { useEffect, useRef, useState } from 'react';
import { LiveSession } from '#lib/playground/run/session.ts';
import { restoreSession, SESSION_KEY, trackSession } from '#lib/playground/run/stored-session.ts';
import type { Workspace } from '#lib/playground/run/types.ts';
import { parseSettings, serializeSettings, SETTINGS_KEY, type Settings } from '#lib/playground/settings.ts';
import type { PlaygroundData } from '#lib/site-data.ts';
import { useCourse } from '../providers/course-provider.tsx';
import { useProgressSelector } from '../providers/progress-provider.tsx';
import { CapturedRun } from './captured-run.tsx';
import { ConnectionFields } from './connection-fields.tsx';
import { EvalPanel } from './eval-panel.tsx';
import { useLoopField } from './loop-field.tsx';
import { PolicyFields } from './policy-fields.tsx';
import { SessionView } from './session-view.tsx';
import { TaskFields } from './task-fields.tsx';
import { useServices } from './use-services.ts';
import '../stepper/console/console.css';
import '../widgets/labs/labs.css';
import './playground.css';

function Workbench({ workspaces, capturedRun }: PlaygroundData) {
  const { store } = useCourse();
  const form = useRef<HTMLFormElement>(null);
  // The settings are read once, so that another tab cannot change the origin to which this tab sends its key.
  const [settings, setSettings] = useState(() => parseSettings());
  const [session, setSession] = useState<LiveSession>();
  const { connection, policy } = settings;
  const createServices = useServices(connection);
  const { loopField, createDriver } = useLoopField();

  useEffect(
    () =>
      store.runWhenReady(() => {
        setSettings(parseSettings(store.get(SETTINGS_KEY)?.value));
        setSession(restoreSession(store));
      }),
    [store],
  );
  useEffect(() => session?.setPolicy(policy), [session, policy]);
  useEffect(() => {
    if (!session) return;
    const stopTracking = trackSession(store, session);
    return () => {
      stopTracking();
      session.abortRun();
    };
  }, [store, session]);

  function updateSettings(change: Partial<Settings>) {
    setSettings({ ...settings, ...change });
    store.save(SETTINGS_KEY, serializeSettings({ ...settings, ...change }));
  }

  const validateSettings = () => form.current?.reportValidity() ?? false;

  /** Returns whether the run started. */
  function startRun(target: LiveSession, prompt?: string) {
    if (!validateSettings()) return false;
    target.setPolicy(policy);
    target.startRun(prompt, createServices(target.log.record.workspace.language), createDriver());
    return true;
  }

  function startSession(workspace: Workspace, prompt: string) {
    const newSession = LiveSession.create(workspace);
    if (startRun(newSession, prompt)) setSession(newSession);
  }

  function discardSession() {
    setSession(undefined);
    store.delete(SESSION_KEY);
    form.current?.querySelector('select')?.focus();
  }

  const fallback = capturedRun && <CapturedRun {...capturedRun} />;
  return (
    <div className="stack playground">
      <form
        ref={form}
        className="lab playground-setup needs-script"
        onSubmit={(event) => event.preventDefault()}
      >
        <ConnectionFields connection={connection} onChange={(next) => updateSettings({ connection: next })} />
        <TaskFields
          {...{ workspaces }}
          sessionWorkspace={session?.log.record.workspace}
          onStart={startSession}
        >
          {loopField}
          <PolicyFields policy={policy} onChange={(next) => updateSettings({ policy: next })} />
        </TaskFields>
      </form>
      {session ? (
        <SessionView
          {...{ session, policy, fallback }}
          onStartRun={(prompt) => startRun(session, prompt)}
          onDiscard={discardSession}
        />
      ) : (
        fallback
      )}
      {workspaces.length > 0 && <EvalPanel {...{ policy, createServices, createDriver, validateSettings }} />}
    </div>
  );
}

/** A reset of the progress in another tab discards the session. */
export function Playground(props: PlaygroundData) {
  const resetCount = useProgressSelector((store) => store.resetCount) ?? 0;
  return <Workbench key={resetCount} {...props} />;
}
