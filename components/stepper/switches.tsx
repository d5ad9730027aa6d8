import { useSelector } from '@xstate/react';
import { memo, useId } from 'react';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import type { ViewName } from '#machines/player/machine.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { RadioGroup } from '../ui/radio-group.tsx';
import { TabList } from '../ui/tab-list.tsx';
import type { PlayerActor } from './use-player.ts';

export const ViewTabs = memo(function ViewTabs({ player, tabs }: { player: PlayerActor; tabs: ViewName[] }) {
  const t = useTranslator(stepperStrings);
  const view = useSelector(player, ({ context }) => context.view);
  return (
    <TabList
      id={useId()}
      label={t('views')}
      tabs={tabs.map((name) => t(name))}
      selected={tabs.indexOf(view)}
      onSelect={(index) => player.send({ type: 'view', view: tabs[index] ?? view })}
    />
  );
});

export const ModeSwitch = memo(function ModeSwitch({ player }: { player: PlayerActor }) {
  const t = useTranslator(stepperStrings);
  const selectedMode = useSelector(player, ({ context }) => context.playback.options.mode);
  return (
    <RadioGroup
      label={t('mode')}
      options={(['parallel', 'sequential'] as const).map((mode) => [mode, t(mode)])}
      value={selectedMode}
      onChange={(mode) => player.send({ type: 'setOptions', options: { mode } })}
    />
  );
});
