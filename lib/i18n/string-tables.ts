import { consoleStrings } from './console.ts';
import { costStrings } from './cost.ts';
import { diagnosisStrings } from './diagnosis.ts';
import { gateLabStrings } from './gate-lab.ts';
import { growStrings } from './grow.ts';
import { labStrings } from './labs.ts';
import { stateStrings, transitionStrings } from './machine.ts';
import { modelErrorStrings } from './model-errors.ts';
import { ownLoopStrings } from './own-loop.ts';
import { playgroundStrings } from './playground.ts';
import { practiceStrings } from './practice.ts';
import { predictionStrings } from './predictions.ts';
import { progressStrings } from './progress.ts';
import { routeStrings } from './route.ts';
import { questionStrings } from './questions.ts';
import { replayStrings } from './replay.ts';
import { requestStrings } from './request.ts';
import { scormStrings } from './scorm.ts';
import { sessionStrings } from './session.ts';
import { layoutStrings } from './layout.ts';
import { deferredStepperStrings } from './stepper-deferred.ts';
import type { StringTable } from './translator.ts';
import { variantStrings } from './variants.ts';
import { viewStrings } from './views.ts';
import { levelWidgetStrings } from './level-widget.ts';
import { failureStrings } from './level-failures.ts';

/** Every table whose strings `course.yaml` can override. */
export const STRING_TABLES: StringTable[] = [
  layoutStrings,
  deferredStepperStrings,
  consoleStrings,
  questionStrings,
  predictionStrings,
  labStrings,
  variantStrings,
  costStrings,
  gateLabStrings,
  growStrings,
  progressStrings,
  routeStrings,
  scormStrings,
  replayStrings,
  playgroundStrings,
  diagnosisStrings,
  modelErrorStrings,
  ownLoopStrings,
  practiceStrings,
  failureStrings,
  levelWidgetStrings,
  viewStrings,
  stateStrings,
  transitionStrings,
  requestStrings,
  sessionStrings,
];
