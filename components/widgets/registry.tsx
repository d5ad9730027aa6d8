import type { ReactNode } from 'react';
import { consoleStrings } from '#lib/i18n/console.ts';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import type { WidgetName, WidgetProps } from '#lib/widget-data.ts';
import { getServerTranslator } from '../providers/server-translator.ts';
import { RunSummaryTable } from '../stepper/console/outcomes.tsx';
import { AnyStepper } from './any-stepper.tsx';
import { Callout, CodeBlock, Flow, Term } from './blocks.tsx';
import { getChildContents, getQuestionParts } from './children.tsx';
import { AgentOrScript } from './labs/agent-or-script.tsx';
import * as lazy from './lazy.tsx';
import { PartStyles } from './part-styles.tsx';
import { Predict } from './questions/predict.tsx';
import { Question } from './questions/question.tsx';
import { RouteSection } from './route-section.tsx';

/** Renders each widget from its data and its children, in a Server Component. */
export const WIDGET_RENDERERS: {
  [Name in WidgetName]: (props: WidgetProps<Name>, children: ReactNode) => ReactNode;
} = {
  Stepper: ({ firstSteps, ...props }) => (
    <>
      <AnyStepper {...props} />
      <PartStyles id={props.id} firstSteps={firstSteps} />
    </>
  ),
  StepLink: ({ href }, children) => (
    <a className="step-link" href={href}>
      {children}
    </a>
  ),
  Walkthrough: (_props, children) => <div className="walkthrough prose wide">{children}</div>,
  RouteSection: (props, children) => <RouteSection {...props}>{children}</RouteSection>,
  Stat: ({ text }) => text,
  Diff: ({ diffs }) => diffs.map((diff) => <CodeBlock key={diff.title} {...diff} />),
  RunTable: ({ rows }) => (
    <RunSummaryTable
      t={getServerTranslator(consoleStrings)}
      stepperT={getServerTranslator(stepperStrings)}
      first="run"
      rows={rows}
    />
  ),
  Callout: (props, children) => <Callout {...props}>{children}</Callout>,
  Key: (_props, children) => <kbd>{children}</kbd>,
  Term: (props, children) => <Term {...props}>{children}</Term>,
  Tabs: ({ labels }, children) => <lazy.Tabs labels={labels} panels={getChildContents(children)} />,
  Tab: (_props, children) => children,
  SideBySide: (_props, children) => <div className="pair">{children}</div>,
  Flow: (props) => <Flow {...props} />,
  GateLab: (props) => <lazy.GateLab {...props} />,
  Question: ({ label, choiceLabels, ...props }, children) => (
    <Question {...props} {...getQuestionParts(children)} />
  ),
  Sort: ({ label, ...props }, children) => <lazy.Sort {...props} {...getQuestionParts(children)} />,
  Reveal: ({ id }, children) => <lazy.Reveal id={id} {...getQuestionParts(children)} />,
  Predict: (props, children) => <Predict {...props} prompt={getQuestionParts(children).prompt} />,
  WhatNext: (props) => (props.run.agent ? <lazy.AgentWhatNext {...props} /> : <lazy.WhatNext {...props} />),
  StepLimitLab: (props) => <lazy.StepLimitLab {...props} />,
  CostLab: (props) => <lazy.CostLab {...props} />,
  CacheLab: (props) =>
    props.run.agent || props.run.retry ? <lazy.AgentCacheLab {...props} /> : <lazy.CacheLab {...props} />,
  SubagentLab: (props) => <lazy.SubagentLab {...props} />,
  RuleLab: (props) => <lazy.RuleLab {...props} />,
  StuckLab: (props) => <lazy.StuckLab {...props} />,
  VariantLab: (props) => <lazy.VariantLab {...props} />,
  AgentOrScript: (props) => <AgentOrScript {...props} />,
  Calculator: (props) => <lazy.Calculator {...props} />,
  GrowLoop: (props) => <lazy.GrowLoop {...props} />,
  Exercise: (props) => <lazy.Exercise {...props} />,
  Level: (props) => <lazy.Level {...props} />,
};
