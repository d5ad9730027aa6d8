import { useEffect, useMemo, useRef, type SyntheticEvent } from 'react';
import { practiceStrings } from '#lib/i18n/practice.ts';
import { isObject, tryParseJson } from '#lib/json.ts';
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
import { useTranslator } from '../../providers/course-provider.tsx';
import { CallName } from '../../stepper/views/call.tsx';
import { Icon } from '../../ui/icon.tsx';
import { RadioGroup } from '../../ui/radio-group.tsx';
import { useSessionText } from '../../ui/use-session-text.ts';
import { ComposerFields } from './composer-fields.tsx';

function useResponseDraft(id: string) {
  const [text, setText] = useSessionText(`${id}/response`);
  const draft = useMemo((): ResponseDraft => {
    const storedDraft = tryParseJson(text);
    return { ...EMPTY_DRAFT, ...(isObject(storedDraft) && storedDraft) };
  }, [text]);
  return [draft, (next: ResponseDraft) => setText(JSON.stringify(next))] as const;
}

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
  const [draft, setDraft] = useResponseDraft(id);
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
    setDraft({ ...(call || isAnswer ? clearCurrentCall(draft) : draft), batch: [] });
    if (kind === 'edit') focusToolSelector();
    const response = isAnswer ? { text: draft.answer.trim(), calls: [] } : { calls };
    if (!(await onSubmit({ ...response, durationMs: DEFAULT_MODEL_DURATION_MS }))) setDraft(draft);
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
