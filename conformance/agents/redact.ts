import { realpathSync } from 'node:fs';
import { release, tmpdir } from 'node:os';
import { join } from 'node:path';
import { isObject } from '#lib/json.ts';
import { SCENARIOS, SUBAGENT, SUMMARY_TEXT, type Invocation } from './scenarios.ts';

const OMITTED = '(omitted)';
const SCRIPTED_TEXTS = new Set(
  [...Object.values<Invocation[]>(SCENARIOS).flat(), SUBAGENT].flatMap(({ prompt, steps }) => [
    prompt,
    ...steps.flatMap(({ text, queuedMessage }) => [text, queuedMessage]),
  ]),
);
/** The keys, and the values of `type` and `role`, of a tool call or a tool result. */
const TOOL_DATA_NAMES = new Set([
  ...['function_call', 'function_call_output', 'CommandExecution', 'FileChange'],
  ...['tool_use', 'tool_result', 'toolUseResult', 'wireToolInputs', 'call-started'],
  ...['toolCall', 'toolResult', 'tool'],
  ...['custom_tool_call', 'custom_tool_call_output', 'args', 'functionResponse'],
]);
const SCHEMA_KEYS = new Set(['input_schema', 'parameters']);
const STATUS_PATTERN =
  /^(<task-notification>|<command_sessions>|<subagent_notification>|<command-name>|\[Request interrupted|Message Type: |\[The previous response was interrupted)/;

/** Text with whitespace is omitted by default, so that a field that a release adds cannot leak a prompt. */
function redactText(text: string, isToolData: boolean) {
  if (isToolData) return text.replaceAll(/(?<=<system-reminder>).*?(?=<\/system-reminder>)/gs, OMITTED);
  if (!/\s/.test(text) || SCRIPTED_TEXTS.has(text) || STATUS_PATTERN.test(text)) return text;
  if (text.includes(SUMMARY_TEXT)) return SUMMARY_TEXT;
  const [, tag] = /^<([\w -]+)>/.exec(text) ?? [];
  return tag ? `<${tag}>${OMITTED}</${tag}>` : OMITTED;
}

function redactValue(value: unknown, isToolData: boolean): unknown {
  if (typeof value === 'string') return redactText(value, isToolData);
  if (Array.isArray(value)) return value.map((item) => redactValue(item, isToolData));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => {
      const hasToolName = [key, value.type, value.role].some((name) => TOOL_DATA_NAMES.has(String(name)));
      return [key, SCHEMA_KEYS.has(key) ? {} : redactValue(member, isToolData || hasToolName)];
    }),
  );
}

export const getHomePrefix = () => join(realpathSync(tmpdir()), 'agent-home-');

export const parseRecords = (log: string, fileName: string): unknown[] =>
  (fileName.endsWith('.jsonl') ? log.trim().split('\n') : [log]).map((text) => JSON.parse(text));

/** Removes the agent's prompts, tool descriptions and injected text, the temporary home's path and the kernel version. */
export function redactLog(log: string, fileName: string): string {
  const homePrefix = getHomePrefix();
  const portableLog = log
    .replaceAll(new RegExp(`${RegExp.escape(homePrefix)}\\w{6}`, 'g'), '/home/user')
    // Claude Code also uses the path, with hyphens, as a directory name.
    .replaceAll(/[\w-]*agent-home-\w{6}/g, '-home-user')
    .replaceAll(release(), '');
  const indent = fileName.endsWith('.jsonl') ? 0 : 2;
  return parseRecords(portableLog, fileName)
    .map((record) => `${JSON.stringify(redactValue(record, false), null, indent)}\n`)
    .join('');
}
