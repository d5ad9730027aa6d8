/**
 * Inlines the page's stylesheets, which saves a round trip before the first paint. Next's `inlineCss` would send them
 * three times. The link remains, disabled, so that React does not fetch it.
 */
export function inlineStylesheets(html: string, stylesheets: Map<string, string>): string {
  const styledHtml = html.replace(
    /<link rel="stylesheet" href="[^"]*?\/(_next\/static\/[^"]+)"[^>]*(?=\/>)/g,
    (link, file: string) => {
      if (!stylesheets.has(file)) throw new Error(`Expected the app to have the stylesheet ${file}.`);
      return `<style>${stylesheets.get(file)}</style>${link} disabled`;
    },
  );
  if (styledHtml === html) throw new Error('Expected a <link> to a stylesheet of the app.');
  return styledHtml;
}

/**
 * Inlines the stylesheets of the stepper views that `html` prerenders. Next links no CSS for a `dynamic` import nested in
 * another, so these views would be unstyled until hydration. A stylesheet belongs to the views that its `[data-view]`
 * selectors name. `stylesheets` maps each CSS file's path to its text.
 */
export function inlineViewStylesheets(
  html: string,
  stylesheets: Map<string, string>,
  basePath: string,
): string {
  if (!html.includes('</head>')) throw new Error('Expected a document with </head>.');
  const viewNames = new Set(html.matchAll(/<[^<>]* data-view="(\w+)"/g).map(([, name]) => name));
  const isRequired = (css: string) =>
    css.matchAll(/\[data-view=["']?(\w+)/g).some(([, name]) => viewNames.has(name));
  const styles = [...stylesheets]
    .filter(([file, css]) => isRequired(css) && !html.includes(file))
    .map(
      ([file, css]) => `<style>${css}</style><link rel="stylesheet" href="${basePath}/${file}" disabled/>`,
    );
  return html.replace('</head>', (closingTag) => styles.join('') + closingTag);
}
