import { consoleStrings } from '#lib/i18n/console.ts';
import { getGatePattern } from '#machines/simulation/hooks.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { usePlayerPosition, type PlayerActor } from '../use-player.ts';
import { CallName } from '../views/call.tsx';
import { RadioGroup } from '../../ui/radio-group.tsx';

export function Gate({ player }: { player: PlayerActor }) {
  const { send } = player;
  const { playback, stepIndex } = usePlayerPosition(player);
  const t = useTranslator(consoleStrings);
  const { options, source } = playback;
  const { kind, calls } = playback.getStep(stepIndex);
  const held = kind === 'gate' ? calls[0] : undefined;
  return (
    <div className="gate" data-part="gates">
      <div className="actions">
        <b>{t('gate')}</b>
        <RadioGroup<'none' | 'ask' | 'rule'>
          label={t('gate')}
          options={
            [
              ['none', t('noGate')],
              ['ask', t('ask')],
              ['rule', t('rule')],
            ] as const
          }
          value={options.gate ?? 'none'}
          onChange={(gate) =>
            send({ type: 'setOptions', options: { gate: gate === 'none' ? undefined : gate } })
          }
        />
      </div>
      {options.gate === 'rule' && (
        <label className="actions">
          {t('match')}
          <input
            value={getGatePattern(source.run, options)}
            maxLength={200}
            autoCapitalize="off"
            spellCheck={false}
            onChange={(event) => send({ type: 'setOptions', options: { gatePattern: event.target.value } })}
          />
        </label>
      )}
      {/* The buttons stay between questions, so that the focus does too. */}
      {options.gate === 'ask' && (
        <div className="actions" data-asking={held ? '' : undefined}>
          {(['approve', 'deny'] as const).map((action) => (
            <button
              key={action}
              aria-disabled={!held}
              onClick={() => held && send({ type: 'userAction', action })}
            >
              {t(action)}
            </button>
          ))}
          <span aria-live="polite">
            {held && (
              <>
                {t('asks')} <CallName call={held.call} />
              </>
            )}
          </span>
        </div>
      )}
    </div>
  );
}
