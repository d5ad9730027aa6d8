import { dirname } from 'node:path';
import { build } from 'esbuild';
import type { ImportDeclaration } from 'estree';
import type { Root } from 'mdast';
import { visit } from 'unist-util-visit';
import { createImportTrackingPlugin, isBuildFailure, reportBuildFailure } from './bundling.ts';
import { createCssPlugin } from './css.ts';
import { registerTextAsset, type LessonContext } from './context.ts';
import { listImports, removeImports } from './mdx-code.ts';
import { createAttributes, isJsxElement, type JsxElement } from '../widgets/jsx.ts';
import { getRenderError } from './smoke-render.ts';
import { readLiteralProps } from './widgets.ts';

/** Bundles a component as the body of a function that takes `require`, so that it uses the page's React. */
async function bundleIsland(from: string, name: string, context: LessonContext) {
  const { outputFiles } = await build({
    stdin: {
      contents: `export { ${name} as default } from ${JSON.stringify(from)}`,
      resolveDir: dirname(context.directory.toAbsolutePath(context.file)),
    },
    absWorkingDir: context.directory.root,
    outfile: 'island.js',
    write: false,
    bundle: true,
    minify: true,
    format: 'cjs',
    jsx: 'automatic',
    external: ['react', 'react/jsx-runtime', 'react-dom'],
    define: { 'process.env.NODE_ENV': '"production"' },
    loader: { '.png': 'dataurl', '.jpg': 'dataurl', '.svg': 'dataurl' },
    plugins: [createImportTrackingPlugin(context), createCssPlugin(context)],
    logLevel: 'silent',
  });
  const getOutputText = (extension: string) => outputFiles.find(({ path }) => path.endsWith(extension))?.text;
  return {
    body: `const module = {};\n${getOutputText('.js')}\nreturn module.exports.default;`,
    css: getOutputText('.css'),
  };
}

async function convertToIsland(node: JsxElement, from: string, name: string, context: LessonContext) {
  const { diagnostics, getLocation } = context;
  const props = readLiteralProps(node, context);
  try {
    const { body, css } = await bundleIsland(from, name, context);
    const failure = getRenderError(
      (require) => new Function('require', body)(require),
      props,
      (message) =>
        diagnostics.addWarning(
          getLocation(node),
          `React warns about <${node.name}>: ${message}`,
          'Fix the component.',
        ),
    );
    if (failure)
      diagnostics.addError(
        getLocation(node),
        `<${node.name}> fails when rendered: ${failure}`,
        'Fix the component. Use browser objects only in effects and handlers.',
      );
    const script = registerTextAsset(context, `export default (require) => {${body}}`, '.js');
    Object.assign(node, {
      name: 'Island',
      position: undefined,
      attributes: createAttributes({ script, css: css && registerTextAsset(context, css, '.css'), props }),
    });
  } catch (error) {
    if (!isBuildFailure(error)) throw error;
    reportBuildFailure(error, getLocation(node), context);
  }
}

/**
 * A lesson renders in a Server Component, where hooks are unavailable, so each imported component is bundled separately
 * for the browser.
 */
export const remarkIslands = (context: LessonContext) => async (tree: Root) => {
  const elements: JsxElement[] = [];
  visit(tree, (node) => void (isJsxElement(node) && elements.push(node)));
  const removedImports: ImportDeclaration[] = [];
  for (const { declaration, from } of listImports(tree, context)) {
    for (const specifier of declaration.specifiers) {
      const imported = specifier.type === 'ImportSpecifier' ? specifier.imported : undefined;
      const uses = elements.filter(({ name }) => name === specifier.local.name);
      if (uses.length === 0) continue;
      for (const node of uses)
        await convertToIsland(
          node,
          from,
          imported?.type === 'Identifier' ? imported.name : 'default',
          context,
        );
      for (const node of uses) Object.assign(node, { name: 'Island', position: undefined });
      declaration.specifiers = declaration.specifiers.filter((other) => other !== specifier);
      if (declaration.specifiers.length === 0) removedImports.push(declaration);
    }
  }
  removeImports(tree, removedImports);
};
