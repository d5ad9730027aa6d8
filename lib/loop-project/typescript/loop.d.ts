import type OpenAI from 'openai';
import type { Session, Tools } from './types.ts';

/** The learner's function. archive.ts adds its file to the project. */
export function runAgent(client: OpenAI, tools: Tools, prompt: string, session: Session): Promise<unknown>;
