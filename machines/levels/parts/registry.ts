import type { Language } from '../../types/run-script.ts';
import { LOOP_FILE_NAMES, type LevelScenario } from '../scenario.ts';
import type { Part } from './part.ts';

/** By the name that a level file gives as `part`. */
export const PARTS: Record<string, Part> = {
  // tools

  // streaming

  // thinking

  // sessions

  // mcp

  // subagents

  // evals
};

/** Returns the name of the learner's file that `scenario` runs. */
export const getFileName = (scenario: LevelScenario | undefined, language: Language) =>
  ((scenario && 'part' in scenario && PARTS[scenario.part]?.fileNames) || LOOP_FILE_NAMES)[language];
