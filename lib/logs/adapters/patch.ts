import type { ToolCall } from '#machines/types/events.ts';

interface PatchedFile {
  header: string;
  action: string;
  path: string;
  hunks: { oldLines: string[]; newLines: string[] }[];
}

function parsePatch(patch: string): PatchedFile[] {
  const files: PatchedFile[] = [];
  for (const line of patch.split(/\r?\n/)) {
    const [, action, path] = /^\*\*\* (Add|Update|Delete) File: (.+)/.exec(line) ?? [];
    if (action && path) files.push({ header: line, action, path, hunks: [{ oldLines: [], newLines: [] }] });
    const file = files.at(-1);
    const hunk = file?.hunks.at(-1);
    if (line.startsWith('*** End Patch')) break;
    if (!file || !hunk) continue;
    if (line.startsWith('*** Move to: ')) file.header += `\n${line}`;
    else if (line.startsWith('@@') && hunk.oldLines.length + hunk.newLines.length > 0)
      file.hunks.push({ oldLines: [], newLines: [] });
    if (/^([ -]|$)/.test(line)) hunk.oldLines.push(line.slice(1));
    if (/^([ +]|$)/.test(line)) hunk.newLines.push(line.slice(1));
  }
  return files;
}

/**
 * Converts a patch in the `apply_patch` format to one `write` or `edit`. If the patch deletes, moves or has several files,
 * each edit starts with its file's header. Returns `undefined` if `patch` names no file.
 */
export function convertPatch(patch: string): Pick<ToolCall, 'tool' | 'args'> | undefined {
  const files = parsePatch(patch);
  const [first] = files;
  if (!first) return undefined;
  const needsHeaders = files.length > 1 || first.action === 'Delete' || first.header.includes('\n');
  const edits = files.flatMap(({ header, hunks }) =>
    hunks.map(({ oldLines, newLines }) => {
      const joinLines = (lines: string[]) => (needsHeaders ? [header, ...lines] : lines).join('\n');
      return { oldText: joinLines(oldLines), newText: joinLines(newLines) };
    }),
  );
  const path = files.map((file) => file.path).join(', ');
  return first.action === 'Add' && !needsHeaders
    ? { tool: 'write', args: { path, content: `${edits[0]?.newText}\n` } }
    : { tool: 'edit', args: { path, edits } };
}
