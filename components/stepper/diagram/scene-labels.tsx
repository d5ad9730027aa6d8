import type { ReactNode } from 'react';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import { useTranslator } from '../../providers/course-provider.tsx';

interface SceneLabelsProps {
  request?: ReactNode;
  response?: ReactNode;
  /** It is rendered between the request and the response. */
  modelActivity?: ReactNode;
  /** The harness's line in the listing. Without a listing, `harnessActivity` describes it. */
  activeLine?: { row: number; code?: string };
  harnessActivity?: string;
}

/** The labels that every step has. The first step renders them before the scene has loaded. */
export function SceneLabels({
  request,
  response,
  modelActivity,
  activeLine,
  harnessActivity,
}: SceneLabelsProps) {
  const t = useTranslator(stepperStrings);
  return (
    <>
      <p className="wire-label request">{request || t('requestWire')}</p>
      {modelActivity && <p className="model-activity">{modelActivity}</p>}
      <p className="wire-label response">{response || t('responseWire')}</p>
      {activeLine ? (
        <mark
          className="active-line"
          data-part="code"
          style={activeLine.row > 0 ? { top: `calc(${activeLine.row} * var(--line))` } : undefined}
          hidden={activeLine.row === -1}
        >
          {activeLine.code}
        </mark>
      ) : (
        harnessActivity && <p className="harness-activity">{harnessActivity}</p>
      )}
    </>
  );
}
