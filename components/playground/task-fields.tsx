import { useState, type ReactNode } from 'react';
import { playgroundStrings } from '#lib/i18n/playground.ts';
import type { Workspace } from '#lib/playground/run/types.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { Field } from './field.tsx';

interface TaskFieldsProps {
  workspaces: Workspace[];
  /** While a session exists, its workspace is fixed and its message box takes the prompts. */
  sessionWorkspace?: Workspace;
  onStart: (workspace: Workspace, prompt: string) => void;
  children: ReactNode;
}

export function TaskFields({ workspaces, sessionWorkspace, onStart, children }: TaskFieldsProps) {
  const t = useTranslator(playgroundStrings);
  const [selectedName, setSelectedName] = useState<string>();
  /** The reader's own prompt. Without one, the field shows that of the workspace. */
  const [editedPrompt, setEditedPrompt] = useState<string>();
  const workspace = sessionWorkspace ?? workspaces.find(({ name }) => name === selectedName) ?? workspaces[0];
  if (!workspace) return <p className="status-message">{t('noWorkspaces')}</p>;
  const prompt = editedPrompt ?? workspace.prompt;

  return (
    <fieldset>
      <legend className="label">{t('taskSection')}</legend>
      <Field label={t('workspace')} isWide>
        {(id) => (
          <select
            id={id}
            value={workspace.name}
            disabled={Boolean(sessionWorkspace)}
            onChange={(event) => setSelectedName(event.target.value)}
          >
            {(sessionWorkspace ? [sessionWorkspace] : workspaces).map(({ name, title, language }) => (
              <option key={name} value={name}>
                {t(language, { title })}
              </option>
            ))}
          </select>
        )}
      </Field>
      {!sessionWorkspace && (
        <Field label={t('prompt')} isWide>
          {(id) => (
            <textarea
              id={id}
              rows={3}
              required
              value={prompt}
              onChange={({ target }) => setEditedPrompt(target.value.trimStart())}
            />
          )}
        </Field>
      )}
      {children}
      {!sessionWorkspace && (
        <button className="primary large" onClick={() => onStart(workspace, prompt.trim())}>
          {t('run')}
        </button>
      )}
    </fieldset>
  );
}
