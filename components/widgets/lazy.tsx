'use client';

import dynamic from 'next/dynamic';

// Each is prerendered, and only a page that contains it loads its code.
export const Stepper = dynamic(async () => (await import('./plain-steppers.ts')).Stepper);
export const AgentStepper = dynamic(() => import('../stepper/agent-stepper.tsx'));
export const InteractiveStepper = dynamic(() => import('../stepper/console/interactive-stepper.tsx'));
export const SessionStepper = dynamic(() => import('../stepper/session-stepper.tsx'));
export const Sort = dynamic(async () => (await import('./questions/sort.tsx')).Sort);
export const Reveal = dynamic(async () => (await import('./questions/reveal.tsx')).Reveal);
export const Tabs = dynamic(async () => (await import('./tabs.tsx')).Tabs);
export const WhatNext = dynamic(async () => (await import('./plain-steppers.ts')).WhatNext);
export const AgentWhatNext = dynamic(() => import('./questions/agent-what-next.tsx'));
export const GateLab = dynamic(() => import('./gate-lab/gate-lab.tsx'));
export const StepLimitLab = dynamic(() => import('./labs/step-limit-lab.tsx'));
export const CostLab = dynamic(() => import('./labs/cost-lab.tsx'));
export const CacheLab = dynamic(() => import('./cost/cache-lab.tsx'));
export const AgentCacheLab = dynamic(() => import('./cost/agent-cache-lab.tsx'));
export const SubagentLab = dynamic(() => import('./cost/subagent-lab.tsx'));
export const RuleLab = dynamic(() => import('./cost/rule-lab.tsx'));
export const StuckLab = dynamic(() => import('./labs/stuck-lab.tsx'));
export const VariantLab = dynamic(() => import('./labs/variant-lab.tsx'));
export const Calculator = dynamic(() => import('./labs/calculator.tsx'));
export const GrowLoop = dynamic(() => import('./grow/grow-loop.tsx'));
export const Exercise = dynamic(() => import('./exercise/exercise.tsx'));
export const ChecklistCheckbox = dynamic(() => import('./checklist-checkbox.tsx'));
export const Level = dynamic(() => import('./level/level.tsx'));
export const Island = dynamic(() => import('./island.tsx'));
