import { createInterface } from 'node:readline';
import { setImmediate } from 'node:timers/promises';
import OpenAI from 'openai';
import { runAgent } from './loop.ts';
import { createTools } from './tools.ts';
import type { Session } from './types.ts';

const { OPENAI_API_KEY, OPENAI_MODEL, CONTEXT_WINDOW = 32_000, MAX_TURNS = 30 } = process.env;
const prompt = process.argv.slice(2).join(' ');
if (!prompt || !OPENAI_API_KEY || !OPENAI_MODEL) {
  console.error('Set OPENAI_API_KEY and OPENAI_MODEL, and give a prompt. See README.md.');
  process.exit(2);
}

const steering: string[] = [];
const followUps: string[] = [];
const answers: string[] = [];
let [isAborted, isInputClosed] = [false, false];
let onInput = () => {};
const input = createInterface({ input: process.stdin });
input.on('line', (line) => {
  if (/^(y|yes|n|no)$/i.test(line.trim())) answers.push(line.trim().toLowerCase());
  else if (line.startsWith('/later ')) followUps.push(line.slice('/later '.length));
  else if (line.trim()) steering.push(line);
  onInput();
});
input.on('close', () => {
  isInputClosed = true;
  onInput();
});
process.once('SIGINT', () => {
  isAborted = true;
  onInput();
});

async function askUser(name: string, args: object) {
  // At a terminal, an answer typed before the question must not approve it.
  await setImmediate();
  if (process.stdin.isTTY) answers.length = 0;
  console.log('Allow ' + name + ' ' + JSON.stringify(args, null, 2) + '? [y/n]');
  while (answers.length === 0 && !isInputClosed && !isAborted)
    await new Promise<void>((resolve) => (onInput = resolve));
  return !isAborted && answers.shift()?.[0] === 'y';
}

/** The calls that the loop's own gate has had approved, so that a tool does not ask again. */
const approvedCalls = new Set<string>();
const tools = createTools(
  async (name, args) => approvedCalls.delete(JSON.stringify([name, args])) || askUser(name, args),
);

const session: Session = {
  model: OPENAI_MODEL,
  messages: [
    {
      role: 'system',
      content:
        'You are a coding agent. Use the tools to inspect, change and test the project in the current directory.',
    },
  ],
  maxTurns: Number(MAX_TURNS),
  contextWindow: Number(CONTEXT_WINDOW),
  takeSteering: () => steering.splice(0),
  takeFollowUps: () => followUps.splice(0),
  isAborted: () => isAborted,
  async confirm(name, args) {
    const isApproved = await askUser(name, args);
    if (isApproved) approvedCalls.add(JSON.stringify([name, args]));
    return isApproved;
  },
};

try {
  console.log(await runAgent(new OpenAI({ maxRetries: 0 }), tools, prompt, session));
} finally {
  input.close();
}
