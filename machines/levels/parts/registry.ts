import type { Language } from '../../types/run-script.ts';
import { LOOP_FILE_NAMES, type LevelScenario } from '../scenario.ts';
import { mcpPart } from './mcp.ts';
import type { Part } from './part.ts';
import { sessionsPart } from './sessions.ts';
import { evalsPart } from './evals.ts';
import { subagentsPart } from './subagents.ts';
import { toolsPart } from './tools.ts';
import { streamingPart } from './streaming.ts';
import { thinkingPart } from './thinking.ts';

/** By the name that a level file gives as `part`. */
export const PARTS: Record<string, Part> = {
  tools: toolsPart,
  streaming: streamingPart,
  thinking: thinkingPart,
  sessions: sessionsPart,
  mcp: mcpPart,
  subagents: subagentsPart,
  evals: evalsPart,
};

/** Returns the name of the learner's file that `scenario` runs. */
export const getFileName = (scenario: LevelScenario | undefined, language: Language) =>
  ((scenario && 'part' in scenario && PARTS[scenario.part]?.fileNames) || LOOP_FILE_NAMES)[language];
