import type { CodeLine } from '#lib/code-lines.ts';

/** A block in one of these languages can show markup as its subject, so its content is never interpreted. */
export const isLiteralLanguage = (language: string) =>
  /^(te?xt|plain(text)?|md|mdx|markdown|hbs|handlebars|jinja|liquid)$/i.test(language);

const MARKER_COMMENT =
  /(?:\/\/|#|--|;|%|\{?\/\*|<!--) ?(?:\[!code (\+\+|--|highlight|hl|focus|error|warning)(?::(\d+))?\]|highlight-(next-line|line|start|end))(?: ?(?:\*\/\}?|-->))? *$/;
const MARKER_AFTER_COMMENT =
  /(?<=(?:\/\/|#) .{1,200}) \[!code (\+\+|--|highlight|hl|focus|error|warning)(?::(\d+))?\] *$/;
const SIGNS: Record<string, CodeLine['sign']> = { '++': '+', '--': '-' };

/** Replaces Shiki's `[!code ++]` comments and Docusaurus's `highlight-next-line` comments with line signs. */
export function applyMarkerComments(lines: CodeLine[]): CodeLine[] {
  const markedLines: CodeLine[] = [];
  let sign: CodeLine['sign'];
  let remainingCount = 0;
  for (const line of lines) {
    const match = MARKER_COMMENT.exec(line.text) ?? MARKER_AFTER_COMMENT.exec(line.text);
    const text = match ? line.text.slice(0, match.index).trimEnd() : line.text;
    if (match) {
      const [, marker = '', count = 1, range] = match;
      sign = SIGNS[marker] ?? '*';
      remainingCount = range === 'start' ? Infinity : range === 'end' ? 0 : Number(count);
      // A marker on its own line applies from the next line.
      if (text === '') continue;
    }
    markedLines.push(remainingCount-- > 0 ? { ...line, text, sign } : { ...line, text });
  }
  // Unchanged lines take a blank sign, which aligns them with changed lines.
  const hasChanges = markedLines.some((line) => line.sign === '+' || line.sign === '-');
  return hasChanges && !lines.some((line) => line.sign)
    ? markedLines.map((line) => ({ sign: ' ', ...line }))
    : markedLines;
}

const USER_PROMPT =
  /^(?:\([\w.-]+\) )?(?:(?:\[[^\]]*@[^\]]*\]|[\w.-]+@[\w.-]+\S*?) ?[$#%]|[$%❯]|PS[^>]*>|[A-Z]:\\[^>]*>) /;
const BARE_PROMPT = /^[#>] /;

/** Returns the commands of a terminal session without prompts and output, or `undefined` if `lines` is not one. */
export function extractCommands(lines: CodeLine[], language: string): string | undefined {
  const texts = lines.filter(({ sign }) => sign !== '-').map(({ text }) => text);
  const isSession = /^(console|(sh|shell|bash|pwsh|ps1)-?session|doscon)$/.test(language);
  const firstStatement = texts.find((text) => /^[^#]/.test(text)) ?? '';
  if (!isSession && !(/^((ba|z)?sh|shell)$/.test(language) && firstStatement.startsWith('$ ')))
    return undefined;
  // Beside a "$" prompt, a line that starts with "#" or ">" is a comment or output.
  const prompt = texts.some((text) => USER_PROMPT.test(text)) ? USER_PROMPT : BARE_PROMPT;
  const commands: string[] = [];
  let heredocDelimiter: string | undefined;
  for (const text of texts) {
    const isContinuation = heredocDelimiter !== undefined || /(\\|\||&&)$/.test(commands.at(-1) ?? '');
    if (!isContinuation && !prompt.test(text)) continue;
    const command = text.replace(isContinuation ? /^> / : prompt, '');
    commands.push(command);
    if (heredocDelimiter === undefined) heredocDelimiter = /(?<!<)<<-? ?['"]?([a-z_]\w*)/i.exec(command)?.[1];
    else if (command.trim() === heredocDelimiter) heredocDelimiter = undefined;
  }
  return commands.join('\n') || undefined;
}
