import { Batch } from './batch.ts';
import { getUserMessage, type Scenario, type ScenarioError, type ScenarioTurn } from './scenario.ts';

/** What has happened in a scenario so far. `ScenarioRun` writes it, and the rules read it. */
export class RunState {
  readonly scenario: Scenario;
  /** The argument of the current call of the learner's function. */
  prompt: string;
  /** The number of the script's turns that have been sent. */
  turnIndex = 0;
  /** The number of those that were sent since `prompt`. */
  responseCount = 0;
  lastTurn?: ScenarioTurn;
  /** `undefined` once the script has ended. */
  nextTurn?: ScenarioTurn;
  /** The text of the last response that had any. */
  lastText = '';
  /** The calls of `lastTurn`. */
  batch = new Batch();
  /** The scripted errors since `lastTurn`. */
  errors: ScenarioError[] = [];
  /** The size of each request since `lastTurn` that exceeded the window. */
  overflowTokenCounts: number[] = [];
  /** The steering messages and follow-ups that the model has answered. */
  readonly deliveredTexts: string[] = [];
  isAborted = false;

  constructor(scenario: Scenario, firstTurn?: ScenarioTurn) {
    this.scenario = scenario;
    this.prompt = scenario.prompt;
    this.nextTurn = firstTurn;
  }

  /** The user message that must precede `nextTurn`. */
  get nextMessage() {
    return getUserMessage(this.nextTurn);
  }

  /** Whether the last response since `prompt` had no tool call. */
  get hasAnswered() {
    return this.responseCount > 0 && this.batch.calls.length === 0;
  }
}
