import type { Element, Root } from 'hast';
import { visit } from 'unist-util-visit';
import type { SourceLocation } from '../diagnostics/diagnostics.ts';
import { WIDGETS } from '../widgets/registry.ts';
import type { LessonContext } from './context.ts';
import { isJsxElement, type JsxElement } from '../widgets/jsx.ts';
import { getAttributeAccessors } from './links.ts';

/** The ids that components/layout/page.tsx renders around every lesson. */
const LAYOUT_IDS = ['main-content', 'course-sidebar', 'course-languages'];

const formatLocation = ({ file, line, column }: SourceLocation) => `${file}:${line}:${column}`;

/** Reports each element id that occurs twice on a lesson's page. It runs after headings have their ids. */
export const rehypeValidateElementIds =
  ({ file, metadata, diagnostics, getLocation }: LessonContext) =>
  (tree: Root) => {
    const owners = new Map(LAYOUT_IDS.map((id) => [id, "the page's layout"]));
    function registerId(id: string, name: string, location: SourceLocation) {
      const owner = owners.get(id);
      if (!owner)
        return void owners.set(
          id,
          `${name} on line ${location.line}${location.file === file ? '' : ` of ${location.file}`}`,
        );
      diagnostics.addError(
        location,
        `The id "${id}" of ${name} is also used by ${owner}.`,
        'Change one id, or reword the heading. Saved progress is keyed by the id of a component.',
      );
    }
    if (metadata.heading && !owners.has(metadata.heading.id))
      owners.set(metadata.heading.id, "the lesson's title");
    for (const { name, id: widgetId, location } of metadata.widgets) {
      const derivedIds = owners.has(widgetId)
        ? []
        : (WIDGETS[name].derivedIdSuffixes ?? []).map((suffix) => widgetId + suffix);
      for (const id of [widgetId, ...derivedIds]) registerId(id, `<${name}>`, location);
    }
    const headingIds = new Set([metadata.heading, ...metadata.headings].map((heading) => heading?.id));
    // A tag that already has an error is not rendered, so its id cannot collide.
    const rejectedLocations = new Set(diagnostics.errors.map(formatLocation));
    visit(tree, (node) => {
      if (node.type !== 'element' && !isJsxElement(node)) return;
      if (rejectedLocations.has(formatLocation(getLocation(node)))) return;
      const { tag, get } = getAttributeAccessors(node as Element | JsxElement);
      const id = get('id');
      // An empty anchor that repeats a heading's id is a common way to keep a link stable.
      if (id && node.type === 'element' && tag === 'a' && node.children.length === 0 && headingIds.has(id)) {
        delete node.properties.id;
        return;
      }
      if (id && !/^[A-Z]/.test(tag))
        registerId(id, /^h\d$/.test(tag) ? 'the heading' : `<${tag}>`, getLocation(node));
    });
  };
