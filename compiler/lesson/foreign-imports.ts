import type { Root } from 'mdast';
import { isWidget } from '../widgets/registry.ts';
import type { LessonContext } from './context.ts';
import { findReplacementHint } from './foreign-components.ts';
import { listImports, removeImports } from './mdx-code.ts';

const MODULE_PATTERNS = Object.entries({
  Docusaurus: /^@(theme(-original)?|docusaurus)\//,
  Starlight: /^(@astrojs\/|astro:)/,
  Nextra: /^nextra(-theme-\w+)?(\/|$)/,
  Mintlify: /^@mintlify\//,
  VitePress: /^vitepress(\/|$)/,
});

/** Reports and removes imports from another tool. Each use of an imported component is then reported by its name. */
export const remarkForeignImports = (context: LessonContext) => (tree: Root) => {
  for (const { declaration, from, location } of listImports(tree, context)) {
    const [toolName] = MODULE_PATTERNS.find(([, pattern]) => pattern.test(from)) ?? [];
    if (!toolName) continue;
    const hints = declaration.specifiers.flatMap(({ local: { name } }) => {
      if (isWidget(name)) return `<${name}> is built in.`;
      return (
        findReplacementHint(name)?.replace(/^./, (initial) => `For <${name}>: ${initial.toLowerCase()}`) ?? []
      );
    });
    context.diagnostics.addError(
      location,
      `"${from}" is a module of ${toolName}, which a lesson cannot import.`,
      ['Remove the import.', ...hints].join(' '),
    );
    removeImports(tree, [declaration]);
  }
};
