/** A fragment that `html` has produced, and does not escape again. */
export interface Markup {
  source: string;
}

export type Content = Markup | string | number | false | undefined | Content[];

function serializeContent(content: Content): string {
  if (Array.isArray(content)) return content.map(serializeContent).join('');
  if (typeof content === 'object') return content.source;
  if (content === false || content === undefined) return '';
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template tag that escapes every interpolated string, in text or in a quoted attribute. */
export const html = (literals: TemplateStringsArray, ...contents: Content[]): Markup => ({
  source: String.raw({ raw: literals }, ...contents.map(serializeContent)),
});

/** `max` is positive. */
export const formatPercent = (count: number, max: number) => `${Math.round((100 * count) / max)}%`;

/** A bar of up to two stacked segments. It is decorative: the counts must also appear as text. */
export const renderBar = (max: number, primaryCount: number, secondaryCount = 0) =>
  html`<span class="bar" aria-hidden="true">${[primaryCount, secondaryCount].map(
    (count) => html`<i style="width:${((100 * count) / max).toFixed(1)}%"></i>`,
  )}</span>`;

/** Renders a table whose first column contains the row headings. */
export const renderTable = (className: string, headings: Content[], rows: Content[][]) =>
  html`<table class="${className}"><thead><tr>${headings.map(
    (heading) => html`<th scope="col">${heading}</th>`,
  )}</tr></thead><tbody>${rows.map(
    ([heading, ...cells]) =>
      html`<tr><th scope="row">${heading}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>\n`,
  )}</tbody></table>`;
