import { useEffect, useRef, useState, type SyntheticEvent } from 'react';
import { practiceStrings } from '#lib/i18n/practice.ts';
import {
  clearCurrentCall,
  DRAFT_TOOLS,
  EMPTY_DRAFT,
  getCurrentCall,
  listUnsentCalls,
  type ResponseDraft,
} from '#machines/practice/draft.ts';
import { getPrimaryArgument } from '#machines/trace/calls.ts';
import type { FileMap } from '#machines/types/file-map.ts';
import { DEFAULT_MODEL_DURATION_MS, type ScriptedTurn } from '#machines/types/run-script.ts';
import { useCourse, useTranslator } from '../../providers/course-provider.tsx';
import { useRecordKey, useValueAt } from '../../providers/progress-provider.tsx';
import { CallName } from '../../stepper/views/call.tsx';
import { Icon } from '../../ui/icon.tsx';
import { RadioGroup } from '../../ui/radio-group.tsx';
import { ComposerFields } from './composer-fields.tsx';

interface ComposerProps {
  id: string;
  turnNumber: number;
  fileMap: FileMap;
  /** Defined while a turn is running. */
  onStop?: () => void;
  /** Resolves to whether the turn was recorded. If it was not, the draft is kept. */
  onSubmit: (turn: ScriptedTurn) => Promise<boolean>;
}

export function Composer({ id, turnNumber, fileMap, onStop, onSubmit }: ComposerProps) {
  const t = useTranslator(practiceStrings);
  const form = useRef<HTMLFormElement>(null);
  const { store } = useCourse();
  const key = useRecordKey('response', id);
  const [savedDraft, setDraft] = useValueAt(key);
  // A response stays saved while it runs, so that a reload then loses nothing. Only the form is emptied.
  const [submission, setSubmission] = useState<{ savedDraft: unknown; remainder: ResponseDraft }>();
  const draft =
    submission && submission.savedDraft === savedDraft
      ? submission.remainder
      : { ...EMPTY_DRAFT, ...savedDraft };
  const { kind, batch } = draft;
  const isAnswer = kind === 'answer';
  const call = getCurrentCall(draft, fileMap);
  const calls = call ? [...batch, call] : batch;
  const unsentCalls = isAnswer ? listUnsentCalls(draft) : [];
  const canSubmit =
    !onStop && (isAnswer ? draft.answer.trim() !== '' && unsentCalls.length === 0 : calls.length > 0);
  const focusToolSelector = () =>
    form.current?.querySelector<HTMLElement>(':checked')?.focus({ preventScroll: true });
  // The previously focused button has been unmounted.
  useEffect(focusToolSelector, []);

  async function submitDraft(event: SyntheticEvent) {
    event.preventDefault();
    if (!canSubmit) return;
    const remainder = { ...(call || isAnswer ? clearCurrentCall(draft) : draft), batch: [] };
    setSubmission({ savedDraft, remainder });
    if (kind === 'edit') focusToolSelector();
    const response = isAnswer ? { text: draft.answer.trim(), calls: [] } : { calls };
    const isRecorded = await onSubmit({ ...response, durationMs: DEFAULT_MODEL_DURATION_MS });
    if (isRecorded && store.get(key)?.value === savedDraft) setDraft(remainder);
    setSubmission(undefined);
  }

  function discardUnsentCalls() {
    setDraft({ ...EMPTY_DRAFT, kind, answer: draft.answer });
    focusToolSelector();
  }

  return (
    <form
      ref={form}
      className="stack"
      aria-label={t('yourTurn', { n: turnNumber })}
      onSubmit={submitDraft}
      onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && submitDraft(event)}
    >
      <p className="label">{t('yourTurn', { n: turnNumber })}</p>
      <RadioGroup<ResponseDraft['kind']>
        label={t('kind')}
        options={[...DRAFT_TOOLS.map((tool) => [tool, tool] as const), ['answer', t('answer')]]}
        value={kind}
        onChange={(selectedKind) => setDraft({ ...draft, kind: selectedKind })}
      />
      <ComposerFields draft={draft} fileMap={fileMap} onChange={setDraft} />
      {batch.length > 0 && !isAnswer && (
        <ul className="batch" aria-label={t('batch')}>
          {batch.map((batchCall, index) => (
            <li key={index} className="actions spread">
              <CallName call={{ ...batchCall, id: '' }} />
              <button
                type="button"
                className="quiet square"
                onClick={() => setDraft({ ...draft, batch: batch.toSpliced(index, 1) })}
              >
                <Icon
                  name="close"
                  label={t('remove', {
                    call: `${batchCall.tool} ${getPrimaryArgument({ ...batchCall, id: '' })}`,
                  })}
                />
              </button>
            </li>
          ))}
        </ul>
      )}
      {unsentCalls.length > 0 && (
        <div className="status-message stack" role="alert">
          <p>{t('unsent', { n: unsentCalls.length })}</p>
          {unsentCalls.map((unsentCall, index) => (
            <CallName key={index} call={{ ...unsentCall, id: '' }} />
          ))}
          <button type="button" onClick={discardUnsentCalls}>
            {t('discard', { n: unsentCalls.length })}
          </button>
        </div>
      )}
      <div className="actions">
        <button className="primary" aria-disabled={!canSubmit}>
          {isAnswer ? t('finish') : t('send', { n: Math.max(1, calls.length) })}
        </button>
        {!isAnswer && (
          <button
            type="button"
            aria-disabled={!call}
            onClick={() => call && setDraft({ ...clearCurrentCall(draft), batch: calls })}
          >
            {t('add')}
          </button>
        )}
        {onStop && (
          <button type="button" onClick={onStop}>
            {t('stop')} <kbd aria-hidden>Esc</kbd>
          </button>
        )}
        <small role="status">{onStop && t('running')}</small>
      </div>
      {kind === 'edit' && call && (
        <figure className="call-preview">
          <figcaption className="label">{t('becomes')}</figcaption>
          <pre>{`edit ${JSON.stringify(call.args, null, 1)}`}</pre>
        </figure>
      )}
    </form>
  );
}
