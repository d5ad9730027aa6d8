import type { Metadata } from 'next';
import { EmbeddedStepper } from '#components/progress/embedded-stepper.tsx';
import { readPageData } from '#components/providers/site-metadata.ts';

export function generateMetadata(): Metadata {
  return { title: readPageData('embed').run.title, robots: 'noindex' };
}

export default function Embed() {
  const embed = readPageData('embed');
  return <EmbeddedStepper {...embed} />;
}
