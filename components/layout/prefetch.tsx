import { getServerPageUrl } from '../providers/site-metadata.ts';

/** Prefetches a lesson when the pointer hovers over or presses a link to it, and prerenders the next lesson. */
export function Prefetch() {
  const options = {
    prefetch: [
      { where: { selector_matches: `a[href^="${getServerPageUrl('/lessons/')}"]` }, eagerness: 'moderate' },
    ],
    prerender: [{ where: { selector_matches: 'a[rel=next]' }, eagerness: 'moderate' }],
  };
  return <script type="speculationrules" dangerouslySetInnerHTML={{ __html: JSON.stringify(options) }} />;
}
