import type { StepperProps } from '../stepper/stepper.tsx';
import { AgentStepper, InteractiveStepper, SessionStepper, Stepper } from './lazy.tsx';

/** The lightest stepper that can play a run. */
export function AnyStepper(props: StepperProps) {
  if (props.run.retry) return <SessionStepper {...props} />;
  const Kind = props.isInteractive ? InteractiveStepper : props.run.agent ? AgentStepper : Stepper;
  return <Kind {...props} />;
}
