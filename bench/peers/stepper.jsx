import { useMachine } from '@xstate/react';
import { assign, createMachine } from 'xstate';

const STEPS = ['You', 'Read', 'Edit', 'Test fails', 'Read', 'Edit', 'Test passes', 'Done'];

const machine = createMachine({
  context: { stepIndex: 0 },
  on: {
    seek: {
      actions: assign({
        stepIndex: ({ context, event }) =>
          Math.max(0, Math.min(STEPS.length - 1, context.stepIndex + event.offset)),
      }),
    },
  },
});

/** A minimal XState stepper for the peer frameworks. */
export default function Stepper() {
  const [{ context }, send] = useMachine(machine);
  return (
    <div className="stepper">
      <button onClick={() => send({ type: 'seek', offset: -1 })}>Back</button>
      <button onClick={() => send({ type: 'seek', offset: 1 })}>Next</button>
      <span data-counter="">{`Step ${context.stepIndex + 1} / ${STEPS.length}`}</span>
      <p>{STEPS[context.stepIndex]}</p>
    </div>
  );
}
