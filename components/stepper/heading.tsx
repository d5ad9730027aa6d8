import { useSelector } from '@xstate/react';
import { memo, useEffect, useEffectEvent, useRef, useState, type RefObject } from 'react';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import { getPlayerLink } from '#machines/player/url-codec.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { Icon } from '../ui/icon.tsx';
import type { PlayerActor } from './use-player.ts';

function selectInput(input: HTMLInputElement | null) {
  input?.focus();
  input?.select();
}

function CopyLink({ id, player }: { id: string; player: PlayerActor }) {
  const t = useTranslator(stepperStrings);
  const [copied, setCopied] = useState<string>();
  const isCopied = useSelector(
    player,
    ({ context }) => copied !== undefined && copied === getPlayerLink(id, context),
  );
  const [uncopiedUrl, setUncopiedUrl] = useState<string>();
  async function copyLink() {
    const link = getPlayerLink(id, player.getSnapshot().context);
    history.replaceState(history.state, '', link);
    try {
      await navigator.clipboard.writeText(location.href);
      setCopied(link);
    } catch {
      setUncopiedUrl(location.href);
    }
  }
  const label = t(isCopied ? 'linkCopied' : 'link');
  return (
    <>
      <button className="quiet square needs-script" title={label} onClick={copyLink}>
        <Icon name={isCopied ? 'tick' : 'link'} label={label} />
      </button>
      {uncopiedUrl && (
        <label className="link-fallback">
          {t('linkFailed')}
          <input ref={selectInput} readOnly value={uncopiedUrl} onBlur={() => setUncopiedUrl(undefined)} />
        </label>
      )}
    </>
  );
}

const FullScreen = memo(function FullScreen({ root }: { root: RefObject<HTMLElement | null> }) {
  const t = useTranslator(stepperStrings);
  const [isFull, setFull] = useState(false);
  const request = useRef<Promise<void>>(undefined);
  useEffect(() => {
    const element = root.current;
    const onChange = () => setFull(document.fullscreenElement === element);
    element?.addEventListener('fullscreenchange', onChange);
    return () => element?.removeEventListener('fullscreenchange', onChange);
  }, [root]);
  // `.stepper:has()` would be invalidated by each element that a step inserts.
  useEffect(() => void root.current?.toggleAttribute('data-full', isFull), [root, isFull]);
  // Escape leaves full screen, and must not also abort the run.
  const onEscape = useEffectEvent((event: KeyboardEvent) => {
    if (!isFull || event.key !== 'Escape') return;
    event.preventDefault();
    toggleFullScreen();
  });
  useEffect(() => {
    const element = root.current;
    const listener = (event: KeyboardEvent) => onEscape(event);
    element?.addEventListener('keydown', listener);
    return () => element?.removeEventListener('keydown', listener);
  }, [root]);
  function toggleFullScreen() {
    setFull(!isFull);
    // If the Fullscreen API is unavailable or denied, CSS still fills the viewport.
    if (!isFull) request.current = root.current?.requestFullscreen?.().catch(() => {});
    // A request that is still pending would enter full screen afterwards.
    else
      void request.current?.then(() => (document.fullscreenElement ? document.exitFullscreen() : undefined));
  }
  const label = t(isFull ? 'leaveFullscreen' : 'fullscreen');
  return (
    <button className="quiet square needs-script" title={label} onClick={toggleFullScreen}>
      <Icon name={isFull ? 'close' : 'expand'} label={label} />
    </button>
  );
});

export const Heading = memo(function Heading({
  player,
  linkId,
  root,
}: {
  player: PlayerActor;
  linkId?: string;
  root?: RefObject<HTMLElement | null>;
}) {
  const t = useTranslator(stepperStrings);
  const { run, isLearnerControlled } = useSelector(player, ({ context }) => context.playback.source);
  const origin = isLearnerControlled ? 'yours' : run.origin;
  return (
    <div className="heading">
      <p>
        <b>{run.title}</b>{' '}
        <span
          className="badge"
          title={t(run.isTrimmed ? 'trimmedHint' : `${origin}Hint`)}
          data-search-ignore=""
        >
          {t(origin)}
        </span>
        {(run.excerpt || run.isTrimmed) && (
          <small className="muted" style={{ display: 'block' }} data-search-ignore="">
            {run.excerpt && t('excerpt', { before: run.excerpt.turnsBefore, after: run.excerpt.turnsAfter })}{' '}
            {run.isTrimmed && t('trimmed')}
          </small>
        )}
      </p>
      {linkId && <CopyLink id={linkId} player={player} />}
      {root && <FullScreen root={root} />}
    </div>
  );
});
