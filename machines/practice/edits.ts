import { structuredPatch } from 'diff';
import { executeEdit, type Edit } from '../tools/edit.ts';

/** Returns the edits that turn `before` into `after`, with enough context to make each `oldText` unique. */
export function computeEdits(before: string, after: string): Edit[] {
  const [beforeLines, afterLines] = [before.split(/(?<=\n)/), after.split(/(?<=\n)/)];
  for (let context = 0; context < beforeLines.length; context = context * 2 + 1) {
    const edits = structuredPatch('', '', before, after, '', '', { context }).hunks.map(
      ({ oldStart, oldLines, newStart, newLines }) => ({
        oldText: beforeLines.slice(oldStart - 1, oldStart - 1 + oldLines).join(''),
        newText: afterLines.slice(newStart - 1, newStart - 1 + newLines).join(''),
      }),
    );
    if (
      edits.length === 0 ||
      executeEdit({ path: 'file', edits }, new Map([['file', before]])).changes?.[0]?.after === after
    )
      return edits;
  }
  // `edit` matches the text after a BOM, and keeps the BOM.
  return [{ oldText: before.replace(/^\uFEFF/, ''), newText: after.replace(/^\uFEFF/, '') }];
}
