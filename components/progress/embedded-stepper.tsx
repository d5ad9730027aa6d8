import type { PageData } from '#lib/site-data.ts';
import { AnyStepper } from '../widgets/any-stepper.tsx';
import { ParentOriginsProvider, ParentReporter } from './parent-reporter.tsx';

/** The content of `/embed/<run>/`. */
export function EmbeddedStepper({ run, highlightIndex, parentOrigins }: NonNullable<PageData['embed']>) {
  const isInteractive =
    !run.agent && run.origin === 'authored' && (run.offers.length > 0 || run.goals.length > 0);
  return (
    <main className="embed">
      <h1 className="visually-hidden">{run.title}</h1>
      <ParentOriginsProvider origins={parentOrigins}>
        <AnyStepper
          id={run.name}
          {...{ run, highlightIndex, isInteractive }}
          view="transcript"
          mode="parallel"
          hiddenControls={run.gate ? [] : ['gates']}
          Observer={ParentReporter}
        />
      </ParentOriginsProvider>
    </main>
  );
}
