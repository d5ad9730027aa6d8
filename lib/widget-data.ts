import type { RuleOutcome } from '#machines/cost/rule-placement.ts';
import type { CompactionSizes } from '#machines/cost/run-variant.ts';
import type { SubagentComparison } from '#machines/cost/subagent.ts';
import type { Backlog } from '#machines/grow/decision.ts';
import type { Level } from '#machines/levels/scenario.ts';
import type { QuizChoice } from '#machines/playback/quiz.ts';
import type { RunSummary } from '#machines/playback/run-summary.ts';
import { VIEW_NAMES, type PlayerState, type ViewName } from '#machines/player/machine.ts';
import type { GateSetup } from '#machines/practice/gate-trial.ts';
import type { StuckKind } from '#machines/trace/stuck.ts';
import type { ExecutionMode, Files } from '#machines/types/events.ts';
import type { Language, RunScript } from '#machines/types/run-script.ts';
import type { CodeLine, HighlightIndex } from './code-lines.ts';

export interface GlossaryEntry {
  id: string;
  term: string;
  meaning: string;
}

export interface HighlightedRun {
  run: RunScript;
  highlightIndex: HighlightIndex;
}

/** The optional parts of a stepper, which its `show` prop lists. */
export const PARTS = [
  'diagram',
  'messages',
  'code',
  'tokens',
  'clock',
  'beats',
  'view',
  'tabs',
  'setup',
  'play',
  'speed',
  'scrubber',
  'reset',
  'mode',
  'link',
  'fullscreen',
  'gates',
] as const;

/** The values of a `StepLink`'s `part` prop. */
export const HIGHLIGHTS = [
  'diagram',
  'model',
  'harness',
  'tools',
  'messages',
  'code',
  'beats',
  'note',
  'view',
  'mode',
  'queues',
  'gates',
] as const;

/** The values of a stepper's `hide` prop. */
export const CONTROLS = [...PARTS, ...VIEW_NAMES] as const;
export type Control = (typeof CONTROLS)[number];

export const CALLOUT_TYPES = ['note', 'tip', 'important', 'warning', 'caution'] as const;

export interface PredictionChoice {
  /** The stored answer, which is the same in every language. */
  value: string;
  /** Text in which backticks delimit code. `yes` and `no` have interface strings instead. */
  label?: string;
}

export interface PredictionOutcome {
  stepperId: string;
  branch: Pick<PlayerState, 'options' | 'userActions'>;
  /** The step that decides the result, in each mode that has this result. */
  stepIndexByMode: Partial<Record<ExecutionMode, number>>;
  /** A formatted number, or the `value` of a choice. */
  result: string;
}

type NoData = Record<never, never>;

/**
 * The serializable data that the compiler passes to each widget's component. The registries in `compiler/widgets/` and
 * `components/widgets/` must have an entry for every key.
 */
export interface WidgetData {
  Stepper: HighlightedRun & {
    view: ViewName;
    views?: ViewName[];
    mode: ExecutionMode;
    hiddenControls: Control[];
    /** The step, from 1, at which a part appears. */
    firstSteps?: Partial<Record<Control, number>>;
    isInteractive?: boolean;
    hasProtocolSwitch?: boolean;
  };
  StepLink: { href: string };
  Walkthrough: NoData;
  RouteSection: { routeIds: string[]; title: string };
  Stat: { text: string };
  Diff: { diffs: { title: string; lines: CodeLine[] }[] };
  RunTable: { rows: { name: string; summary: RunSummary }[] };

  Callout: { type: (typeof CALLOUT_TYPES)[number]; title?: string };
  Key: NoData;
  Term: { entry: GlossaryEntry };
  Tabs: { labels: string[] };
  Tab: NoData;
  SideBySide: NoData;
  Flow: { title: string; steps: string[]; highlightedStep?: string; loopLabel?: string };

  GateLab: { setup: GateSetup; examples: string[] };

  Question: { label: string; choiceLabels: string[]; correctIndexes: number[]; multiple?: boolean };
  Sort: { label: string; groups: string[]; correctGroups: number[]; labels: string[]; order: number[] };
  Reveal: { label: string };
  /** `loadData` adds `outcome`. */
  Predict: { label: string; choices: PredictionChoice[]; outcome?: PredictionOutcome };
  WhatNext: HighlightedRun & { step: number; choices: QuizChoice[]; correctIndex: number; answerId: string };

  StepLimitLab: { runs: RunScript[]; max: number };
  CostLab: { finishing: RunScript; stuck: RunScript; limit: number; max: number };
  CacheLab: CompactionSizes & { run: RunScript };
  SubagentLab: SubagentComparison;
  RuleLab: { rule: string; outcomes: RuleOutcome[]; summarizedOutcomes: RuleOutcome[] };
  StuckLab: { cases: { run: RunScript; kind: StuckKind }[]; steps: number; seconds: number; tokens: number };
  VariantLab: { runs: RunScript[]; limit: number };
  AgentOrScript: { title: string; summary: RunSummary; toolDurationMs: number };
  Calculator: { examples: string[] };
  GrowLoop: { backlogs: Backlog[]; highlightIndex: HighlightIndex; redirect: string };
  Level: { level: Level; writtenLineCount: number };
  Exercise: {
    name: string;
    title: string;
    hints: string[];
    solution: RunScript;
    highlightIndex: HighlightIndex;
    checks: Files;
    checksHash: string;
    language: Language;
  };
}

export type WidgetName = keyof WidgetData;

/** The props of a widget's component, apart from its children. */
export type WidgetProps<Name extends WidgetName> = WidgetData[Name] & { id: string };
