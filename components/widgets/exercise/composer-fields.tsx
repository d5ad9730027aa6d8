import { useId, type KeyboardEvent } from 'react';
import { practiceStrings } from '#lib/i18n/practice.ts';
import { getEditedFile, setEditedText, type ResponseDraft } from '#machines/practice/draft.ts';
import { isWorkspaceFile, type FileMap } from '#machines/types/file-map.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { CodeEditor } from '../runtime/code-editor.tsx';

const CODE_FIELD_PROPS = { className: 'mono', autoCapitalize: 'off', autoComplete: 'off', spellCheck: false };

function PathField({
  value,
  fileMap,
  onChange,
}: {
  value: string;
  fileMap: FileMap;
  onChange: (path: string) => void;
}) {
  const t = useTranslator(practiceStrings);
  const listId = useId();
  const paths = [...fileMap.keys()].filter(isWorkspaceFile).sort();

  /** Tab completes a path, as in a shell. Without a completion, it moves the focus. */
  function completePath(event: KeyboardEvent) {
    const [completion, ...otherCompletions] = paths.filter((path) => path.startsWith(value));
    if (
      event.key !== 'Tab' ||
      event.shiftKey ||
      !value ||
      !completion ||
      otherCompletions.length > 0 ||
      completion === value
    )
      return;
    event.preventDefault();
    onChange(completion);
  }

  return (
    <>
      <label className="actions">
        {t('path')}
        <input
          {...CODE_FIELD_PROPS}
          list={listId}
          value={value}
          onChange={(event) => onChange(event.target.value)}
          onKeyDown={completePath}
        />
      </label>
      <datalist id={listId}>
        {paths.map((path) => (
          <option key={path} value={path} />
        ))}
      </datalist>
    </>
  );
}

/** Enter submits the form. On a touch keyboard, which has no Shift+Enter, it starts a new line. */
function submitOnEnter({
  key,
  shiftKey,
  ctrlKey,
  metaKey,
  nativeEvent,
  currentTarget,
}: KeyboardEvent<HTMLTextAreaElement>) {
  if (
    key !== 'Enter' ||
    shiftKey ||
    ctrlKey ||
    metaKey ||
    nativeEvent.isComposing ||
    matchMedia('(pointer: coarse)').matches
  )
    return;
  nativeEvent.preventDefault();
  currentTarget.form?.requestSubmit();
}

interface ComposerFieldsProps {
  draft: ResponseDraft;
  fileMap: FileMap;
  onChange: (draft: ResponseDraft) => void;
}

/** The fields of the selected tool, or of the closing answer. */
export function ComposerFields({ draft, fileMap, onChange }: ComposerFieldsProps) {
  const t = useTranslator(practiceStrings);
  const { kind } = draft;
  if (kind === 'answer')
    return (
      <label className="actions">
        {t('message')}
        <input
          value={draft.answer}
          onChange={(event) => onChange({ ...draft, answer: event.target.value })}
        />
      </label>
    );
  if (kind === 'bash')
    return (
      <div>
        <textarea
          {...CODE_FIELD_PROPS}
          rows={3}
          aria-label={t('command')}
          placeholder={t('command')}
          value={draft.command}
          onChange={(event) => onChange({ ...draft, command: event.target.value })}
          onKeyDown={submitOnEnter}
        />
        <small className="editor-help">{t('commandHelp')}</small>
      </div>
    );
  if (kind === 'write')
    return (
      <>
        <PathField
          value={draft.writePath}
          fileMap={fileMap}
          onChange={(writePath) => onChange({ ...draft, writePath })}
        />
        <CodeEditor
          label={t('content')}
          path={/\.\w+$/.exec(draft.writePath)?.[0] ?? ''}
          value={draft.writeContent}
          onChange={(writeContent) => onChange({ ...draft, writeContent })}
        />
      </>
    );
  const file = getEditedFile(draft, fileMap);
  return (
    <>
      <PathField value={draft.path} fileMap={fileMap} onChange={(path) => onChange({ ...draft, path })} />
      {kind === 'edit' && !file && <p className="muted">{t('pickFile')}</p>}
      {kind === 'edit' && file && (
        <CodeEditor
          label={t('content')}
          path={draft.path.trim()}
          value={file.after}
          onChange={(text) => onChange(setEditedText(draft, file.before, text))}
        />
      )}
    </>
  );
}
