// @ts-nocheck: this runs in QuickJS, beside the driver and the learner's file.
import OpenAI from 'openai';
import { runScenarios } from './driver.mjs';

// The property name is `GUEST_KEY` in javascript/host-protocol.ts.
const { callGrader, requireModule } = globalThis.__guest;

/** Gives QuickJS's error for a missing export the message and the line that it has in Node. */
function convertLinkError(error, fileName) {
  const name = /^Could not find export '(.+?)'/.exec(error?.message)?.[1];
  if (!name) return error;
  const source = requireModule('node:fs').readFileSync(fileName, 'utf8');
  const match = new RegExp(`^(import\\s[^'"]*?)\\b${name}\\b[^'"]*['"](.+?)['"]`, 'm').exec(source);
  if (!match) return error;
  const line = source.slice(0, match.index + match[1].length).split('\n').length;
  const message = `The requested module '${match[2]}' does not provide an export named '${name}'`;
  return Object.assign(new SyntaxError(message), { stack: `${fileName}:${line}` });
}

let learnerModule;
await runScenarios({
  callGrader,
  createClient: (sendRequest) => new OpenAI({ sendRequest }),
  importFile: (name) =>
    (learnerModule ??= import(`./${name}`).catch((error) => Promise.reject(convertLinkError(error, name)))),
  timerModule: requireModule('node:timers/promises'),
});
