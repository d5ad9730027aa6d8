import { questionAnsweringAgent } from './question-answering-agent.ts';
import { piAgent } from './pi-agent.ts';
import { sessionAgent } from './session/agent.ts';
import type { RunScript } from '../types/run-script.ts';

/** Imports every agent. A page that knows its agent imports only that one. */
export const getAgentDefinition = (run: RunScript) =>
  run.agent ? questionAnsweringAgent : run.retry ? sessionAgent : piAgent;
