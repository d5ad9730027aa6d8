import AxeBuilder from '@axe-core/playwright';

/** Returns one line for each element that violates an axe rule, within `selector` if it is given. */
export async function findAxeViolations(page, selector?) {
  const builder = new AxeBuilder({ page })
    // Legacy mode does not open a second page. It skips cross-origin frames, and the site has none.
    .setLegacyMode()
    // With `resultTypes`, every rule still runs, but axe describes only the elements that fail.
    .options({ resultTypes: ['violations'], rules: { 'target-size': { enabled: true } } });
  const { violations } = await (selector ? builder.include(selector) : builder).analyze();
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 120)} ${failureSummary}`),
  );
}
