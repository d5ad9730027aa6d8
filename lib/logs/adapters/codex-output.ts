import { isObject, tryParseJson } from '../../json.ts';
import { asArray, asObject, extractText } from '../entry.ts';
import { joinParts, parseDataUrl, type Content } from './entry-list.ts';

/** Codex saves no failure flag. An exit code is in the header that precedes "Output:". */
const EXIT_CODE_PATTERN = /^(?:Process exited with code|Exit code:) (-?\d+)/m;
const SESSION_ID_PATTERN = /^Process running with session ID (\d+)/m;
const FAILURE_PATTERN =
  /^(Script failed|apply_patch verification failed|(exec_command|write_stdin) failed|(exec command|patch) rejected|aborted|failed (to parse|in sandbox)|unsupported (custom tool )?call|execution error)/;

export interface ToolOutput extends Content {
  isError: boolean;
  exitCode?: number;
  /** Identifies a command that is still running. */
  sessionId?: string;
}

export const parseContent = (content: unknown): Content =>
  typeof content === 'string'
    ? { text: extractText(content) }
    : joinParts(
        asArray(content)
          .map(asObject)
          .map(({ type, text, image_url: url }) =>
            type === 'input_image' ? parseDataUrl(url) : extractText(text),
          ),
      );

/** Reads a command's status from a text header, or from the JSON object that older versions and scripts print. */
export function parseOutput(output: unknown): ToolOutput {
  const content = parseContent(isObject(output) ? output.content : output);
  const json = asObject(content.text.startsWith('{') && tryParseJson(content.text));
  const fields = isObject(json.value) ? json.value : json;
  if (typeof fields.output === 'string') {
    const [exitCode, text] = [
      fields.exit_code ?? asObject(fields.metadata).exit_code,
      extractText(fields.output),
    ];
    if (typeof exitCode === 'number') return { text, exitCode, isError: exitCode !== 0 };
    if (typeof fields.session_id === 'number')
      return { text, sessionId: `${fields.session_id}`, isError: false };
  }
  const [header = '', body] = content.text.slice(0, 500).split(/^Output:/m);
  const exitCodeText = body === undefined ? undefined : EXIT_CODE_PATTERN.exec(header)?.[1];
  if (exitCodeText) return { ...content, exitCode: Number(exitCodeText), isError: exitCodeText !== '0' };
  return {
    ...content,
    isError: FAILURE_PATTERN.test(header),
    sessionId: SESSION_ID_PATTERN.exec(header)?.[1],
  };
}

/** Returns the values that a script printed, without the status header. */
export const listPrintedValues = (output: unknown): string[] =>
  (Array.isArray(output) ? output.map((part) => asObject(part).text) : [output])
    .map((text, index) =>
      index ? extractText(text) : extractText(text).replace(/^Script .*\n.*\nOutput:\n?/, ''),
    )
    .filter((text, index) => text || index > 0);
