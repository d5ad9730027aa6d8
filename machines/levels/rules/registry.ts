import { createAbortRule } from './abort.ts';
import { createContextWindowRule } from './context-window.ts';
import { createGateRule } from './gate.ts';
import { createQueuedMessagesRule } from './queued-messages.ts';
import { createRetryRule } from './retry.ts';
import type { RuleFactory } from './rule.ts';
import {
  createClosingAnswerRule,
  createExceptionRule,
  createIncompleteAnswerRule,
  createRepeatRule,
  createStepLimitRule,
} from './stopping.ts';
import { createToolResultsRule } from './tool-results.ts';
import {
  createHistoryRule,
  createPromptRule,
  createSystemMessageRule,
  createToolSchemasRule,
} from './transcript.ts';

/** In order of precedence: the learner reads the first failure, and the first rule to accept an ending decides it. */
export const RULE_FACTORIES: RuleFactory[] = [
  createExceptionRule,
  createGateRule,
  createAbortRule,
  createContextWindowRule,
  createRetryRule,
  createIncompleteAnswerRule,
  createClosingAnswerRule,
  createRepeatRule,
  createStepLimitRule,
  createToolSchemasRule,
  createPromptRule,
  createSystemMessageRule,
  createHistoryRule,
  createToolResultsRule,
  createQueuedMessagesRule,
];
