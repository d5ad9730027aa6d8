import { useMemo, useState } from 'react';
import { variantStrings } from '#lib/i18n/variants.ts';
import type { WidgetProps } from '#lib/widget-data.ts';
import { createLimitedPlayback, isSolved } from '#machines/playback/limits.ts';
import { summarizeRun } from '#machines/playback/run-summary.ts';
import { filterRunsByVariant, listSettingValues, type Variant } from '#machines/playback/variants.ts';
import type { RunScript } from '#machines/types/run-script.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { useControlledPlayer } from '../../stepper/use-player.ts';
import { Metric } from '../../ui/metric.tsx';
import { RadioGroup } from '../../ui/radio-group.tsx';
import { LabStepper } from './lab-stepper.tsx';
import './labs.css';
import './variant-lab.css';

const SETTING_LABEL_KEYS = [
  ['noResultText', 'noResult'],
  ['extraInstruction', 'instruction'],
] as const;

const useLimitedPlayback = (run: RunScript, limit: number) =>
  useMemo(() => createLimitedPlayback(run, { maxTurns: limit }), [run, limit]);

/** Shows the outcome of `run`, its cost relative to `originalRun`, and its stepper. */
function VariantRun({ run, originalRun, limit }: { run: RunScript; originalRun: RunScript; limit: number }) {
  const t = useTranslator(variantStrings);
  const playback = useLimitedPlayback(run, limit);
  const player = useControlledPlayer(playback);
  const { turnCount, inputTokens } = summarizeRun(playback);
  const originalTokens = summarizeRun(useLimitedPlayback(originalRun, limit)).inputTokens;
  return (
    <>
      <div className="stack" role="status">
        <div className="figures">
          <Metric value={t.formatNumber(turnCount)}>{t('modelCalls', { n: turnCount })}</Metric>
          <Metric value={t.formatNumber(inputTokens)}>{t('tokens')}</Metric>
          <Metric value={`${Math.round((100 * inputTokens) / originalTokens)}%`}>{t('costShare')}</Metric>
        </div>
        <p className="status-message">
          {isSolved(playback)
            ? `${t('answered')} ${playback.trace.turns.at(-1)?.response?.text ?? ''}`
            : t('stopped')}
        </p>
      </div>
      <div>
        <LabStepper player={player} />
      </div>
    </>
  );
}

export default function VariantLab({ id, runs, limit }: WidgetProps<'VariantLab'>) {
  const t = useTranslator(variantStrings);
  const [originalRun] = runs;
  const [run, setRun] = useState(originalRun);
  if (!run || !originalRun) return null;
  const changeVariant = (change: Variant) => setRun(filterRunsByVariant(runs, { ...run, ...change })[0]);
  return (
    <div id={id} className="lab" role="group" aria-label={t('title')} data-search-ignore="">
      <div className="pair">
        {SETTING_LABEL_KEYS.map(([setting, labelKey]) => (
          <div key={setting} className="variant-setting">
            <p className="label">{t(labelKey)}</p>
            <RadioGroup
              label={t(labelKey)}
              options={listSettingValues(runs, setting).map((text) => [text, text ?? t('noInstruction')])}
              value={run[setting]}
              onChange={(text) => changeVariant({ [setting]: text })}
            />
          </div>
        ))}
      </div>
      <VariantRun run={run} originalRun={originalRun} limit={limit} />
    </div>
  );
}
