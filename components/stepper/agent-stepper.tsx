import { questionAnsweringAgent } from '#machines/simulation/question-answering-agent.ts';
import Stepper, { type StepperProps } from './stepper.tsx';

export default function AgentStepper(props: StepperProps) {
  return <Stepper {...props} agent={questionAnsweringAgent} />;
}
