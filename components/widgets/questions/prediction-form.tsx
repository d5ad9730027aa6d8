'use client';

import { useEffect, useRef, useState, useSyncExternalStore, type ReactNode } from 'react';
import type { PredictionOutcome } from '#lib/widget-data.ts';
import { serializeAttempt } from '#machines/player/attempt.ts';
import { useCourse } from '../../providers/course-provider.tsx';
import { useRecordKey, useValueAt } from '../../providers/progress-provider.tsx';
import { findPlayer, subscribeToPlayers } from '../../stepper/player-registry.ts';
import { scrollToStepper } from '../../stepper/reveal.ts';
import { Card } from './card.tsx';

interface PredictionFormProps extends PredictionOutcome {
  id: string;
  prompt: ReactNode;
  /** The value and the label of each choice. Without any, the answer is a number. */
  options: [string, ReactNode][];
  labels: Record<'kind' | 'given' | 'result' | 'commit' | 'play' | 'skip' | 'skipped' | 'close', string>;
}

/** The popover may cover part of the stepper. The card keeps the same comparison. */
const POPOVER_DURATION_MS = 6000;

function isInViewport(element: Element | null) {
  const rect = element?.getBoundingClientRect();
  // A fullscreen stepper covers the card.
  return (
    rect && rect.top >= 0 && rect.bottom <= innerHeight && !document.querySelector('.stepper[data-full]')
  );
}

export function PredictionForm({
  id,
  prompt,
  options,
  labels,
  stepperId,
  branch,
  stepIndexByMode,
  result,
}: PredictionFormProps) {
  const { store } = useCourse();
  const key = useRecordKey('prediction', id);
  const [saved] = useValueAt(key);
  // Stored fields take precedence, because another tab may have saved a prediction since this render.
  const save = (fields: NonNullable<typeof saved>) =>
    store.save(key, { ...fields, ...store.getLatest(key)?.value });
  const [draft, setDraft] = useState('');
  const inputRef = useRef<HTMLInputElement>(null);
  const popoverRef = useRef<HTMLDivElement>(null);
  const inlineResultRef = useRef<HTMLSpanElement>(null);
  const player = useSyncExternalStore(
    subscribeToPlayers,
    () => findPlayer(stepperId),
    () => undefined,
  );
  const { given, isRevealed } = saved ?? {};

  useEffect(() => {
    if (!player || isRevealed) return undefined;
    const revealIfReached = () => {
      const { playback, stepIndex } = player.getSnapshot().context;
      const isReached =
        stepIndex >= (stepIndexByMode[playback.options.mode] ?? Infinity) &&
        serializeAttempt(playback) === serializeAttempt(branch);
      if (isReached) save({ isRevealed: true });
      return isReached;
    };
    // A position that a link or a reload restores opens no popover.
    revealIfReached();
    return player.subscribe(() => {
      if (!revealIfReached() || !given || isInViewport(inlineResultRef.current)) return;
      popoverRef.current?.togglePopover(true);
      setTimeout(() => popoverRef.current?.togglePopover(false), POPOVER_DURATION_MS);
    }).unsubscribe;
  });

  const openBranch = () =>
    player?.send({
      type: 'open',
      state: { ...branch, stepIndex: 0, view: player.getSnapshot().context.view },
      isShared: true,
    });
  function commitAndPlay() {
    if (!saved) {
      if (!inputRef.current?.reportValidity()) return;
      save({ given: draft, givenAt: Date.now() });
    }
    openBranch();
    // Opening the branch can change the stepper's height.
    requestAnimationFrame(() => scrollToStepper(document.getElementById(stepperId)));
    player?.send({ type: 'play' });
  }
  function skipPrediction() {
    if (saved) return;
    save({});
    if (
      branch.userActions[0] ||
      branch.options.gate ||
      branch.options.mode !== player?.getSnapshot().context.playback.options.mode
    )
      openBranch();
  }

  const renderValue = (label: string, value: string) => (
    <>
      <span>
        {label}: <b>{new Map(options).get(value) ?? value}</b>
      </span>{' '}
    </>
  );
  const comparison = (
    <>
      {given && renderValue(labels.given, given)}
      {isRevealed ? renderValue(labels.result, result) : saved && !given && labels.skipped}
    </>
  );
  const currentValue = saved ? (given ?? '') : draft;
  const inputProps = {
    ref: inputRef,
    name: id,
    required: true,
    disabled: !!saved,
    onChange: (event: { target: HTMLInputElement }) => setDraft(event.target.value),
    onKeyDown: (event: { key: string }) => event.key === 'Enter' && commitAndPlay(),
  };
  return (
    <Card
      id={id}
      kind={labels.kind}
      prompt={prompt}
      actions={
        <>
          <button className={saved ? undefined : 'primary'} onClick={commitAndPlay}>
            {saved ? labels.play : labels.commit}
          </button>
          {!given && !isRevealed && (
            <button aria-disabled={!!saved} onClick={skipPrediction}>
              {labels.skip}
            </button>
          )}
          <span ref={inlineResultRef} className="comparison" aria-live="polite">
            {comparison}
          </span>
        </>
      }
    >
      {options.map(([value, label]) => (
        <div key={value} className="option">
          <label>
            <input {...inputProps} type="radio" value={value} checked={value === currentValue} />
            <span>{label}</span>
          </label>
        </div>
      ))}
      {!options[0] && (
        <input
          {...inputProps}
          type="number"
          min={0}
          step="any"
          aria-label={labels.given}
          value={currentValue}
        />
      )}
      <p className="print-only">{renderValue(labels.result, result)}</p>
      <div ref={popoverRef} id={`${id}-result`} className="question comparison" popover="auto">
        {comparison}
        <button popoverTarget={`${id}-result`}>{labels.close}</button>
      </div>
    </Card>
  );
}
