import type { WidgetName } from '#lib/widget-data.ts';
import type { WidgetDefinition } from './definition.ts';
import { agentOrScriptWidget } from './definitions/agent-or-script.ts';
import { calculatorWidget } from './definitions/calculator.ts';
import { cacheLabWidget } from './definitions/cache-lab.ts';
import { subagentLabWidget } from './definitions/subagent-lab.ts';
import { ruleLabWidget } from './definitions/rule-lab.ts';
import { calloutWidget } from './definitions/callout.ts';
import { costLabWidget } from './definitions/cost-lab.ts';
import { diffWidget } from './definitions/diff.ts';
import { exerciseWidget } from './definitions/exercise.ts';
import { flowWidget } from './definitions/flow.ts';
import { gateLabWidget } from './definitions/gate-lab.ts';
import { growLoopWidget } from './definitions/grow-loop.ts';
import { keyWidget } from './definitions/key.ts';
import { predictWidget } from './definitions/predict.ts';
import { questionWidget } from './definitions/question.ts';
import { revealWidget } from './definitions/reveal.ts';
import { routeSectionWidget } from './definitions/route-section.ts';
import { runTableWidget } from './definitions/run-table.ts';
import { sideBySideWidget } from './definitions/side-by-side.ts';
import { sortWidget } from './definitions/sort.ts';
import { statWidget } from './definitions/stat.ts';
import { stepLinkWidget } from './definitions/step-link.ts';
import { walkthroughWidget } from './definitions/walkthrough.ts';
import { stepLimitLabWidget } from './definitions/step-limit-lab.ts';
import { stepperWidget } from './definitions/stepper.ts';
import { stuckLabWidget } from './definitions/stuck-lab.ts';
import { tabWidget } from './definitions/tab.ts';
import { tabsWidget } from './definitions/tabs.ts';
import { termWidget } from './definitions/term.ts';
import { variantLabWidget } from './definitions/variant-lab.ts';
import { whatNextWidget } from './definitions/what-next.ts';
import { levelWidget } from './definitions/level.ts';

/** Every component that a lesson may use. */
export const WIDGETS: { [Name in WidgetName]: WidgetDefinition<Name> } = {
  Stepper: stepperWidget,
  StepLink: stepLinkWidget,
  Walkthrough: walkthroughWidget,
  RouteSection: routeSectionWidget,
  Stat: statWidget,
  Diff: diffWidget,
  RunTable: runTableWidget,
  Callout: calloutWidget,
  Key: keyWidget,
  Term: termWidget,
  Tabs: tabsWidget,
  Tab: tabWidget,
  SideBySide: sideBySideWidget,
  Flow: flowWidget,
  GateLab: gateLabWidget,
  Question: questionWidget,
  Sort: sortWidget,
  Reveal: revealWidget,
  Predict: predictWidget,
  WhatNext: whatNextWidget,
  StepLimitLab: stepLimitLabWidget,
  CostLab: costLabWidget,
  CacheLab: cacheLabWidget,
  SubagentLab: subagentLabWidget,
  RuleLab: ruleLabWidget,
  StuckLab: stuckLabWidget,
  VariantLab: variantLabWidget,
  AgentOrScript: agentOrScriptWidget,
  Calculator: calculatorWidget,
  GrowLoop: growLoopWidget,
  Exercise: exerciseWidget,
  Level: levelWidget,
};

export const isWidget = (name: string): name is WidgetName => Object.hasOwn(WIDGETS, name);
