import { memo } from 'react';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import type { PlaybackSource } from '#machines/playback/playback.ts';
import { useTranslator } from '../../providers/course-provider.tsx';

const MAX_LISTED_PATH_COUNT = 14;

/** What exists before the first model call: the tools and the workspace. */
export const RunSetup = memo(function RunSetup({
  source: { run, agent, isLearnerControlled },
}: {
  source: PlaybackSource;
}) {
  const t = useTranslator(stepperStrings);
  const toolNames = run.origin === 'captured' ? [] : [...agent.getTools(run).keys()];
  const paths = isLearnerControlled
    ? []
    : [...Object.keys(run.files ?? {}), ...(run.omittedPaths ?? [])].sort();
  const sections = [
    { label: t('setupTools'), names: toolNames },
    { label: t('setupFiles', { n: paths.length }), names: paths },
  ];
  return sections.map(
    ({ label, names }) =>
      names.length > 0 && (
        <p key={label}>
          <span className="message-author">{label}</span>
          {names.slice(0, MAX_LISTED_PATH_COUNT).map((name) => (
            <code key={name}>{name}</code>
          ))}
          {names.length > MAX_LISTED_PATH_COUNT && '…'}
        </p>
      ),
  );
});
