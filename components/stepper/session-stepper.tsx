import { sessionStrings } from '#lib/i18n/session.ts';
import { sessionAgent } from '#machines/simulation/session/agent.ts';
import type { TraceEvent } from '#machines/types/events.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import InteractiveStepper from './console/interactive-stepper.tsx';
import Stepper, { type StepperProps } from './stepper.tsx';

/** The stepper for a run that has a provider error. */
export default function SessionStepper(props: StepperProps) {
  const t = useTranslator(sessionStrings);

  function describeEvent(event: TraceEvent): string | undefined {
    if (event.type !== 'agent_end' || !event.decision) return undefined;
    const { kind, delayMs, attempt = 0 } = event.decision;
    if (delayMs)
      return t(kind, { seconds: delayMs / 1000, attempt, maxRetries: props.run.retry?.maxRetries ?? 0 });
    return `${t(kind)} ${t(delayMs === 0 ? 'runContinues' : 'runEnds')}`;
  }

  const Kind = props.isInteractive ? InteractiveStepper : Stepper;
  return <Kind {...props} agent={{ ...sessionAgent, describeEvent }} />;
}
