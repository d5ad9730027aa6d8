import { z } from 'zod';
import type { CourseDirectory } from '../fs/course-directory.ts';
import type { DiagnosticCollector } from '../diagnostics/diagnostics.ts';
import { addSchemaIssue, createObjectSchema, createTextSchema } from '../yaml/schema-helpers.ts';
import { readRootYaml } from '../yaml/yaml-collection.ts';
import { stringsSchema } from './interface-strings.ts';
import { parseLanguageTag } from './languages.ts';

const siteUrlSchema = z.url({
  protocol: /^https?$/,
  error: 'Write a full address, such as https://example.org.',
});

const languageSchema = createTextSchema()
  .superRefine((text, context) => {
    if (!parseLanguageTag(text))
      addSchemaIssue(context, [], `"${text}" is not a language tag.`, 'Write one such as en or pt-BR.');
  })
  .overwrite((text) => parseLanguageTag(text) ?? text);

/** An origin has no path, and `postMessage` does not expand a wildcard. */
const originSchema = createTextSchema().refine((text) => {
  const url = URL.parse(text);
  return url !== null && /^https?:\/\/[^*]+$/.test(url.origin) && url.href === `${url.origin}/`;
}, 'Write an origin with no path or wildcard, such as https://lms.example.org.');

const outlineEntrySchema: z.ZodType = z.union([
  createTextSchema().describe("A lesson's path or slug, or a directory."),
  createObjectSchema({
    title: createTextSchema(),
    summary: createTextSchema().optional(),
    lessons: z.array(z.lazy(() => outlineEntrySchema)).min(1),
  }),
]);

const showcaseItemSchema = createObjectSchema({
  title: createTextSchema(),
  summary: createTextSchema().optional(),
  run: createTextSchema().optional().describe("Plays the run of a lesson's stepper."),
  steerInTurn: z
    .int()
    .min(1)
    .optional()
    .describe("With `run`: shows the exchange when the run's first offer is sent during this turn."),
  level: createTextSchema().optional().describe("Shows the first function of a level's starter code."),
  diagnosis: z.literal(true).optional().describe('Shows the diagnosis of sample-log.jsonl.'),
}).superRefine(({ run, steerInTurn, level, diagnosis }, context) => {
  if ([run, level, diagnosis].filter(Boolean).length !== 1)
    addSchemaIssue(
      context,
      [],
      'A showcase item has exactly one preview.',
      'Set one of "run", "level" and "diagnosis".',
    );
  else if (steerInTurn && !run)
    addSchemaIssue(context, ['steerInTurn'], '"steerInTurn" requires "run".', 'Remove "steerInTurn".');
});

const fontSchema = createObjectSchema({
  role: z.enum(['body', 'headings', 'code']).describe('The text that uses the font.'),
  file: createTextSchema()
    .refine(
      (file) => !/^(https?:)?\/\//i.test(file),
      'A font must be a file in the course. Download it, and write its path.',
    )
    .describe('A WOFF2, WOFF, TTF or OTF file in the course.'),
  weight: z
    .union([z.number(), z.string()])
    .refine(
      (weight) => /^([1-9]\d{0,2}|1000)( ([1-9]\d{0,2}|1000))?$/.test(String(weight)),
      'Write a weight from 1 to 1000, such as 700, or the range of a variable font, such as 100 900.',
    )
    .default(400)
    .describe('The weight of the file, or the range of a variable font.'),
  style: z.enum(['normal', 'italic']).default('normal'),
});

/** Matches a host name with an optional port and path, but not a file name such as `about.md`. */
const SCHEMELESS_URL_PATTERN = /^([\p{L}\d-]+\.)+(?!(mdx?|html?|pdf)\b)\p{L}{2,}(:\d+)?([/?#]\S*)?$/iu;

const footerLinkSchema = createObjectSchema({
  title: createTextSchema(),
  url: createTextSchema().refine(
    (url) => /^\/(?![/\\])/.test(url) || (/^(https?:\/\/|mailto:|tel:)\S/i.test(url) && URL.canParse(url)),
    {
      error: ({ input }) =>
        (SCHEMELESS_URL_PATTERN.test(String(input)) ? `Did you mean "https://${String(input)}"? ` : '') +
        'Write an https:, mailto: or tel: URL, or a path in the site, such as /lessons/intro/.',
    },
  ),
});

/** The keys that a translation of `course.yaml` can have. */
const LANGUAGE_KEYS = {
  title: createTextSchema().optional().describe("The course's name. The directory name, if left out."),
  tagline: createTextSchema().optional().describe("The home page's headline."),
  description: createTextSchema()
    .optional()
    .describe('A few lines for the home page and for search engines.'),
  image: createTextSchema().optional().describe('An image in the course, for the preview of a shared link.'),
  footerLinks: z.array(footerLinkSchema).optional().describe('Additional links in the footer of every page.'),
  showcase: z
    .array(showcaseItemSchema)
    .max(4)
    .optional()
    .describe('What a reader will do in the course. The home page shows a preview of each item.'),
  modules: z
    .record(
      z.string(),
      createObjectSchema({ title: createTextSchema().optional(), summary: createTextSchema().optional() }),
    )
    .optional()
    .describe('A title and summary for each module, by its directory name or its title in the outline.'),
  routes: z
    .array(
      createObjectSchema({
        id: createTextSchema()
          .optional()
          .describe('Names the route in links and in saved progress. A slug of the title, if left out.'),
        title: createTextSchema(),
        summary: createTextSchema().optional(),
        lessons: z.array(createTextSchema()).min(1).describe('Lesson slugs, in reading order.'),
        firstSitting: createObjectSchema({
          lastLesson: createTextSchema().describe('The slug of its last lesson.'),
          text: createTextSchema().describe('Shown at the end of that lesson.'),
        })
          .optional()
          .describe("The route's first lessons, after which a reader can stop."),
        ending: createTextSchema().optional().describe("Shown at the end of the route's last lesson."),
        endingLink: createObjectSchema({
          title: createTextSchema(),
          path: createTextSchema().describe(
            'A path in the site, with an optional anchor, such as /lessons/intro/#setup.',
          ),
        })
          .optional()
          .describe('A link below the ending.'),
      }),
    )
    .optional()
    .describe('Selections of lessons for different readers, shown on the home page.'),
  strings: stringsSchema.default({}).describe('Replacements for the interface strings.'),
};

const languageSettingsSchema = createObjectSchema(LANGUAGE_KEYS);
export type LanguageSettings = z.output<typeof languageSettingsSchema>;

export const settingsSchema = createObjectSchema({
  ...LANGUAGE_KEYS,
  language: languageSchema.default('en').describe("The lessons' language."),
  languages: z
    .array(languageSchema)
    .optional()
    .describe('The languages of the translations. They are detected, if left out.'),
  outline: z
    .union([createTextSchema(), z.array(outlineEntrySchema)])
    .optional()
    .describe(
      'The lessons in order, in sections, or the path of a navigation file or SUMMARY.md that lists them.',
    ),
  exclude: z
    .array(createTextSchema())
    .default([])
    .describe('Globs of Markdown files and directories that are not lessons.'),
  repository: siteUrlSchema
    .optional()
    .describe("The URL of the course's directory, for links that leave it and for editing a page."),
  id: createTextSchema()
    .optional()
    .describe(
      "Names the course in learners' saved progress, so never change it. The directory name, if left out.",
    ),
  accent: createTextSchema()
    .regex(/^#?([\da-f]{3}){1,2}$/i, 'Write a hex colour in quotes, such as "#0b6bcb".')
    .optional()
    .describe('The colour of links and buttons. It is darkened or lightened where text needs that.'),
  logo: createTextSchema().optional().describe('An image in the course, for the header and the icon.'),
  stylesheet: createTextSchema().optional().describe('A CSS file in the course, which every page loads.'),
  fonts: z.array(fontSchema).default([]).describe('Font files for the body text, headings and code.'),
  url: siteUrlSchema.optional().describe('Where the site is published, for the sitemap and shared links.'),
  origins: z
    .array(siteUrlSchema)
    .default([])
    .describe('Other origins that your own scripts, components and stylesheets may load from.'),
  playgroundRun: createTextSchema()
    .optional()
    .describe('The run that the playground shows to a reader who has no model.'),
  playground: z
    .boolean()
    .default(false)
    .describe('Publishes /playground/, the one page that may connect to a model at another origin.'),
  embed: z
    .array(createTextSchema())
    .default([])
    .describe('Runs to publish at /embed/<run>/ although no published lesson uses them.'),
  embedOrigins: z
    .array(originSchema)
    .default([])
    .describe('Origins of the parent pages to which an embedded stepper posts its progress.'),
  allowSecrets: z
    .array(createTextSchema())
    .default([])
    .describe(
      'Deliberately fake credentials that may be published, each by its variable name or its file path.',
    ),
  verifyEnv: z
    .array(
      createTextSchema().regex(
        /^[A-Za-z_]\w*$/,
        'Write the name of an environment variable, such as DATABASE_URL.',
      ),
    )
    .default([])
    .describe('Additional environment variables that "verify" passes to commands.'),
});

export function readSettings(directory: CourseDirectory, diagnostics: DiagnosticCollector) {
  const yaml = readRootYaml(directory, 'course', diagnostics);
  // YAML parses an unquoted #0b6bcb as a comment, which would silently select the default colour.
  const unquotedAccent = /^accent: +(#[\da-f]{3,6})\b/im.exec(yaml?.text ?? '');
  if (unquotedAccent)
    yaml?.addError(
      ['accent'],
      `${unquotedAccent[1]} is read as a comment.`,
      `Write accent: "${unquotedAccent[1]}"`,
    );
  return { yaml, settings: yaml?.parse(settingsSchema) ?? settingsSchema.parse({}) };
}

/** Reads `course.<language>.yaml`. */
export function readLanguageSettings(
  directory: CourseDirectory,
  language: string,
  diagnostics: DiagnosticCollector,
) {
  const yaml = readRootYaml(directory, `course.${language}`, diagnostics);
  return { yaml, settings: yaml?.parse(languageSettingsSchema) ?? languageSettingsSchema.parse({}) };
}
