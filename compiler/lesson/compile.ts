import { nodeTypes } from '@mdx-js/mdx';
import type { Root as HtmlRoot } from 'hast';
import type { Root } from 'mdast';
import { bundleMDX } from 'mdx-bundler';
import type { PluggableList } from 'unified';
import { VFile } from 'vfile';
import type { CourseDirectory } from '../fs/course-directory.ts';
import type { LessonFile } from './lesson-file.ts';
import { DiagnosticCollector, getFileStart } from '../diagnostics/diagnostics.ts';
import { rehypeChecklistIds } from './checklists.ts';
import { remarkCodeBlocks } from './code-blocks.ts';
import type { CompiledLesson, LessonContext } from './context.ts';
import { rehypeValidateElementIds } from './element-ids.ts';
import { rehypeHeadings } from './headings.ts';
import { rehypeInlineCode } from './inline-code.ts';
import { createImportTrackingPlugin, isBuildFailure, reportBuildFailure } from './bundling.ts';
import { remarkIslands } from './islands.ts';
import { rehypeResolveLinks } from './links.ts';
import type { DependencyTracker } from './dependency-tracker.ts';
import { remarkGithubCompat } from './markdown.ts';
import { remarkValidateExpressions } from './mdx-code.ts';
import { remarkNormalizeHtml } from './mdx-html.ts';
import { reportSyntaxError } from './mdx-syntax.ts';
import { getLessonRenderError, locateWarning } from './smoke-render.ts';
import { remarkCallouts } from './callouts.ts';
import { remarkForeignImports } from './foreign-imports.ts';
import { convertDirectiveFences } from './directive-fences.ts';
import { remarkForeignCode } from './foreign-code.ts';
import { remarkForeignSyntax } from './foreign-syntax.ts';
import { rehypeThemeImages } from './theme-images.ts';
import { remarkHeadingIds } from './heading-ids.ts';
import { remarkRestoreIndentation } from './indentation.ts';
import { remarkMath } from './math.ts';
import { remarkMermaid } from './mermaid.ts';
import { expandPartials } from './partials.ts';
import { SourceMap } from './source-map.ts';
import { rehypeStylesheets, remarkCssImports } from './stylesheets.ts';
import { isMdxFile, loadSyntaxPlugins } from './syntax-plugins.ts';
import { remarkWidgets } from './widgets.ts';

export interface CompileOptions extends Pick<
  LessonContext,
  'slug' | 'basePath' | 'pagePrefix' | 'repository' | 'sharedIds' | 'origins'
> {
  footnotes: { footnoteLabel: string; footnoteBackLabel: string };
}

const MARKDOWN_STEPS = [
  remarkForeignSyntax,
  remarkForeignCode,
  remarkGithubCompat,
  remarkCallouts,
  remarkHeadingIds,
];
const MDX_STEPS = [
  remarkForeignImports,
  remarkCssImports,
  remarkRestoreIndentation,
  remarkValidateExpressions,
  remarkNormalizeHtml,
  remarkIslands,
];
/** These run once, after partials are included. */
const PAGE_STEPS = [remarkWidgets, remarkMath, remarkMermaid, remarkCodeBlocks];

/** Runs the steps that depend on the format or the imports of a single file. */
async function transformFile(tree: Root, context: LessonContext) {
  for (const step of [...MARKDOWN_STEPS, ...(isMdxFile(context.file) ? MDX_STEPS : [])])
    await step(context)(tree);
}

/** Parses the raw HTML of a `.md` lesson or partial. */
const rehypeParseHtml =
  ({ file, metadata }: LessonContext) =>
  async (tree: HtmlRoot, vfile: VFile) =>
    [file, ...metadata.partials].every(isMdxFile)
      ? tree
      : (await import('rehype-raw')).default({ passThrough: [...nodeTypes] })(tree, vfile);

async function bundleLesson(
  { file, body, data }: LessonFile,
  { footnotes }: CompileOptions,
  context: LessonContext,
) {
  const source = convertDirectiveFences(body);
  const remarkPlugins: PluggableList = [
    ...(await loadSyntaxPlugins(source)),
    () => (tree: Root) => expandPartials(tree, context, transformFile),
    ...PAGE_STEPS.map((step) => () => step(context)),
  ];
  const rehypePlugins: PluggableList = [
    () => rehypeParseHtml(context),
    () => rehypeHeadings(context, data.title),
    () => rehypeValidateElementIds(context),
    () => rehypeThemeImages(context),
    () => rehypeResolveLinks(context),
    rehypeChecklistIds,
    () => rehypeStylesheets(context),
    rehypeInlineCode,
  ];
  return bundleMDX({
    // mdx-bundler accepts in-memory source only with an .mdx path, regardless of the format.
    source: new VFile({ path: `${context.directory.toAbsolutePath(file)}.mdx`, value: `${source}\n` }),
    cwd: context.directory.root,
    mdxOptions: (options) => ({
      ...options,
      format: isMdxFile(file) ? 'mdx' : 'md',
      mdExtensions: ['.mdx'],
      remarkPlugins,
      rehypePlugins,
      remarkRehypeOptions: footnotes,
    }),
    // Front matter is already removed. An impossible delimiter stops mdx-bundler from parsing a thematic break as front
    // matter.
    grayMatterOptions: (options) => ({ ...options, delimiters: '\0' }),
    esbuildOptions: (options) => ({
      ...options,
      logLevel: 'silent',
      define: { 'process.env.NODE_ENV': '"production"', frontmatter: JSON.stringify(data) },
      plugins: [
        createImportTrackingPlugin(context),
        ...(options.plugins ?? []).filter(({ name }) => name !== 'node-resolve'),
      ],
    }),
  });
}

/** Compiles one lesson, and collects the diagnostics that do not depend on other lessons. */
export async function compileLesson(
  lesson: LessonFile,
  compileOptions: CompileOptions,
  directory: CourseDirectory,
  dependencyTracker: DependencyTracker,
  previousHighlights: CompiledLesson['highlights'] = {},
): Promise<CompiledLesson> {
  const { file, body: source } = lesson;
  const sourceMap = new SourceMap(file, source);
  const context: LessonContext = {
    ...compileOptions,
    directory,
    file,
    source,
    dependencyTracker,
    previousHighlights,
    diagnostics: new DiagnosticCollector(),
    metadata: {
      headings: [],
      ids: [],
      wordCount: 0,
      widgets: [],
      links: [],
      assets: {},
      partials: [],
      highlights: {},
    },
    importers: [],
    stylesheets: new Set(),
    importedStylesheetUrls: new Set(),
    sourceMap,
    getLocation: sourceMap.getLocation,
  };
  let code: string | undefined;
  try {
    ({ code } = await bundleLesson(lesson, compileOptions, context));
    const failure =
      context.metadata.hasCode &&
      context.diagnostics.errors.length === 0 &&
      getLessonRenderError(code, (message) =>
        context.diagnostics.addWarning(
          locateWarning(message, file, source),
          `React warns about this lesson: ${message}`,
          'Fix the expression or HTML.',
        ),
      );
    if (failure)
      context.diagnostics.addError(
        getFileStart(file),
        `This lesson fails when rendered: ${failure}`,
        'Fix the expression or HTML that throws.',
      );
  } catch (error) {
    if (!isBuildFailure(error)) throw error;
    const cause: unknown = error.errors[0]?.detail?.cause;
    if (cause instanceof RangeError)
      context.diagnostics.addError(getFileStart(file), 'This lesson is nested too deeply.', 'Flatten it.');
    else if (cause instanceof Error && 'reason' in cause)
      reportSyntaxError({ ...cause, reason: String(cause.reason) }, context);
    else if (cause) throw cause;
    else {
      const specifier = /"(.+?)"/.exec(error.errors[0]?.text ?? '')?.[1] ?? '\0';
      const line =
        source.split('\n').findIndex((text) => text.includes(specifier.replace(/^(\.\.?\/)+/, ''))) + 1;
      reportBuildFailure(error, { ...getFileStart(file), line: line || 1 }, context);
    }
  }
  return {
    ...context.metadata,
    code,
    diagnostics: context.diagnostics.all,
    dependencies: dependencyTracker.dependencies,
  };
}
