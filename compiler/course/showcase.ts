import { describeCall } from '#lib/logs/diagnosis/finding.ts';
import { listInputShares } from '#lib/logs/diagnosis/token-attribution.ts';
import { loadBranch } from '#lib/logs/load-branch.ts';
import { readLog } from '#lib/logs/read.ts';
import { LogError } from '#lib/logs/tree.ts';
import { getLessonPath } from '#lib/routes.ts';
import type { LessonPage, ShowcaseItem, ShowcasePreview } from '#lib/site-data.ts';
import { Playback } from '#machines/playback/playback.ts';
import { getActionTrigger } from '#machines/playback/steps.ts';
import { getAgentDefinition } from '#machines/simulation/agents.ts';
import type { ModelResponse } from '#machines/types/events.ts';
import type { RunScript } from '#machines/types/run-script.ts';
import { highlightCode } from '../highlight/highlight.ts';
import { LANGUAGE_KEYS } from '../resources/levels/languages.ts';
import type { CourseResources } from '../resources/course-resources.ts';
import type { LanguageSettings } from '../resources/settings.ts';
import type { YamlCollection } from '../yaml/yaml-collection.ts';
import type { YamlFile } from '../yaml/yaml-file.ts';
import { isPlayableOnHomePage } from './pages.ts';
import { SAMPLE_LOG } from './publication.ts';

const MAX_CODE_LINE_COUNT = 7;
const MAX_SHARE_COUNT = 3;

interface ShowcaseSources {
  pages: LessonPage[];
  resources: CourseResources;
  language: string;
  sampleLogText?: string;
}

interface ItemContext extends ShowcaseSources {
  /** Reports an error at `key` of the item. */
  reportError: (key: string, message: string, hint: string) => undefined;
  /** Returns the name of the entry at `key` and that of its translation, or `undefined` if it is unknown. */
  resolveNames: (key: 'run' | 'level', collection: YamlCollection) => (string | undefined)[] | undefined;
}

type ResolvedPreview = Pick<ShowcaseItem, 'path' | 'preview'> | undefined;

/** Lists the widgets that `select` returns for each page, in course order. */
const listWidgets = <Data>(
  pages: LessonPage[],
  select: (page: LessonPage) => Record<string, Data> | undefined,
) =>
  pages.flatMap((page) =>
    Object.values(select(page) ?? {}).map((data) => ({ data, path: getLessonPath(page.slug) })),
  );

/** A lesson with an error has no page, so a missing widget is reported only if there is no other error. */
const reportMissingWidget = (
  { resources, reportError }: ItemContext,
  key: string,
  widgetDescription: string,
) =>
  resources.diagnostics.errors.length > 0
    ? undefined
    : reportError(
        key,
        `No published lesson has ${widgetDescription} for this ${key}.`,
        'Add one to a lesson, so that the item can link to it.',
      );

const describeResponse = ({ text, calls }: ModelResponse) => text || calls.map(describeCall).join(', ');

/** Sends the first offer of `run` during turn `turnNumber`, and returns it between the adjacent responses. */
function simulateSteering(run: RunScript, turnNumber: number): ShowcasePreview | undefined {
  const source = { run, agent: getAgentDefinition(run), isInteractive: true };
  const step = new Playback(source, { mode: 'parallel' }).steps.find(
    ({ kind, turn }) => kind === 'drafting' && turn === turnNumber,
  );
  const text = run.offers[0]?.text;
  if (!step || !text) return undefined;
  const { trace } = new Playback(source, { mode: 'parallel' }, [
    { ...getActionTrigger(step, 'steer'), action: 'steer', text },
  ]);
  const [before, after] = trace.turns.slice(turnNumber - 1).map(({ response }) => response);
  if (!before || !after) return undefined;
  return {
    kind: 'steering',
    messages: [
      { role: 'assistant', text: describeResponse(before) },
      { role: 'user', text },
      { role: 'assistant', text: describeResponse(after) },
    ],
  };
}

function resolveRunPreview(steerInTurn: number | undefined, context: ItemContext): ResolvedPreview {
  const names = context.resolveNames('run', context.resources.runLoader.runFiles);
  if (!names) return undefined;
  const stepper = listWidgets(context.pages, ({ widgets }) => widgets.Stepper).find(
    ({ data }) => names.includes(data.run.name) && (!steerInTurn || data.isInteractive),
  );
  if (!stepper)
    return reportMissingWidget(context, 'run', steerInTurn ? 'an interactive stepper' : 'a stepper');
  const { run } = stepper.data;
  if (!steerInTurn)
    return isPlayableOnHomePage(run)
      ? { path: stepper.path, preview: { kind: 'run', run } }
      : context.reportError(
          'run',
          `The home page cannot play "${run.name}".`,
          'Use an authored run without "agent", "repeat" or provider errors.',
        );
  const preview = simulateSteering(run, steerInTurn);
  if (preview) return { path: stepper.path, preview };
  return context.reportError(
    'steerInTurn',
    `"${run.name}" has no reply to a message that is sent in turn ${steerInTurn}.`,
    'Use a run that has "offers", and one of its turns.',
  );
}

/** Previews the starter code, because the solution would give away the level. */
async function resolveLevelPreview(context: ItemContext): Promise<ResolvedPreview> {
  const names = context.resolveNames('level', context.resources.levels);
  if (!names) return undefined;
  const widget = listWidgets(context.pages, ({ widgets }) => widgets.Level).find(({ data }) =>
    names.includes(data.level.name),
  );
  if (!widget) return reportMissingWidget(context, 'level', 'a <Level>');
  const {
    languages: [language],
    starter,
  } = widget.data.level;
  const code = starter[language];
  if (code === undefined)
    return context.reportError(
      'level',
      'This level starts from an unpublished solution, so it has no code to preview.',
      'Use a level that has "starter".',
    );
  const spans = await highlightCode(code, LANGUAGE_KEYS[language]);
  const allLines = code.split('\n').map((text, index) => ({ text, spans: spans?.[index] }));
  const startIndex = Math.max(
    0,
    allLines.findIndex(({ text }) => /^(export )?(async )?(def|function) /.test(text)),
  );
  const lines = allLines.slice(startIndex, startIndex + MAX_CODE_LINE_COUNT);
  return { path: widget.path, preview: { kind: 'level', lines } };
}

async function resolveDiagnosisPreview({
  sampleLogText,
  reportError,
}: ItemContext): Promise<ResolvedPreview> {
  const loadedLog = await readLog(new Blob([sampleLogText ?? '']))
    .then((log) => loadBranch(log, 0, SAMPLE_LOG, () => {}))
    .catch((error: unknown) => {
      if (!(error instanceof LogError)) throw error;
    });
  if (!loadedLog?.diagnosis.tokensBySource)
    return reportError(
      'diagnosis',
      `"diagnosis" requires ${SAMPLE_LOG}, a session log that records its input tokens.`,
      `Add that file, and test it with "turn-by-turn analyze ${SAMPLE_LOG}".`,
    );
  const { findings, tokensBySource } = loadedLog.diagnosis;
  return {
    path: '/replay/',
    preview: {
      kind: 'diagnosis',
      finding: findings.slice(0, 1).map(({ summary }) => summary),
      shares: listInputShares(tokensBySource).shares.slice(0, MAX_SHARE_COUNT),
    },
  };
}

/** Computes the preview of each item of `showcase`, and links it to the first page that has its source. */
export async function resolveShowcase(
  { settings, yaml }: { settings?: LanguageSettings; yaml?: YamlFile } = {},
  sources: ShowcaseSources,
): Promise<ShowcaseItem[]> {
  if (!settings?.showcase || !yaml) return [];
  const items: ShowcaseItem[] = [];
  for (const [index, item] of settings.showcase.entries()) {
    const context: ItemContext = {
      ...sources,
      reportError: (key, message, hint) => yaml.addError(['showcase', index, key], message, hint),
      resolveNames(key, collection) {
        const resolveName = () =>
          collection.resolveName(item[key] ?? '', yaml.getLocation(['showcase', index, key]));
        const name = resolveName();
        return name ? [name, sources.resources.withLanguage(sources.language, resolveName)] : undefined;
      },
    };
    const resolved = item.run
      ? resolveRunPreview(item.steerInTurn, context)
      : await (item.level ? resolveLevelPreview(context) : resolveDiagnosisPreview(context));
    if (resolved) items.push({ title: item.title, summary: item.summary, ...resolved });
  }
  return items;
}
