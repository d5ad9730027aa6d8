import { questionAnsweringAgent } from './question-answering-agent.ts';
import { piAgent } from './pi-agent.ts';
import { sessionAgent } from './session/agent.ts';
import type { RunScript } from '../types/run-script.ts';

/** For the compiler. A page imports only the agent that it uses. */
export const getAgentDefinition = (run: RunScript) =>
  run.agent ? questionAnsweringAgent : run.retry ? sessionAgent : piAgent;
