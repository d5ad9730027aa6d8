import type { diagnosisStrings } from '#lib/i18n/diagnosis.ts';
import type { Translate } from '#lib/i18n/translator.ts';
import { getPrimaryArgument } from '#machines/trace/calls.ts';
import type { ToolCall } from '#machines/types/events.ts';

export type DiagnosisKey = keyof typeof diagnosisStrings.texts;

/** For each kind of finding, the slug of the lesson that explains it. The kinds are public in `analyze --json`. */
export const LESSON_SLUG_BY_KIND = {
  largeMessages: 'context',
  largeSystemPrompt: 'subagents',
  cacheMisses: 'caching',
  repeatedCalls: 'stuck-loops',
  unchangedReads: 'context',
  uncheckedEdits: 'feeds-fix',
  longRun: 'step-limit',
} as const;

/** An interface string and its values. A string value is text from the log. */
export interface Sentence {
  key: DiagnosisKey;
  values: Record<string, string | number>;
}

export interface Evidence {
  turn: number;
  eventIndex: number;
  sentences: Sentence[];
}

export interface LogFinding {
  kind: keyof typeof LESSON_SLUG_BY_KIND;
  /** The fraction of all input that the finding concerns, by which findings are ranked. */
  weight: number;
  /** Whether the summary's figures are estimates. */
  isEstimate: boolean;
  summary: Sentence;
  evidence: Evidence[];
}

export const MAX_EVIDENCE_COUNT = 3;
const MAX_QUOTED_LENGTH = 60;

export const createSentence = (key: DiagnosisKey, values: Sentence['values'] = {}): Sentence => ({
  key,
  values,
});

export const describeCall = (call: ToolCall) => `${call.tool} ${getPrimaryArgument(call)}`.trim();

export const toPercent = (tokens: number, totalTokens: number) =>
  Math.round((100 * tokens) / (totalTokens || 1));

/** Keeps both ends, because paths differ at the end and commands at either. */
function abbreviateText(text: string): string {
  const line = text.replace(/\s+/g, ' ').trim();
  const halfLength = MAX_QUOTED_LENGTH / 2;
  return line.length > MAX_QUOTED_LENGTH
    ? `${line.slice(0, halfLength)}…${line.slice(-halfLength)}`.toWellFormed()
    : line;
}

export function formatSentences(sentences: Sentence[], t: Translate<DiagnosisKey>): string {
  const formatValue = (value: string | number) =>
    typeof value === 'string' ? abbreviateText(value) : value >= 1000 ? t.formatNumber(value) : value;
  return sentences
    .map(({ key, values }) =>
      t(key, Object.fromEntries(Object.entries(values).map(([name, value]) => [name, formatValue(value)]))),
    )
    .join(' ');
}
