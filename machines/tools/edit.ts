import type { ToolArguments, ToolResult } from '../types/events.ts';
import type { FileMap } from '../types/file-map.ts';
import { createErrorResult, type Tool } from '../types/tool.ts';
import { normalizePath, stringifyArgument } from './arguments.ts';
import { DIRECTORY_ERROR, getErrorCode } from './file-lookup.ts';
import { applyReplacements, expandToLines, normalizeNewlines, normalizeTypography } from './replacements.ts';

export interface Edit {
  oldText: string;
  newText: string;
}

const isEdit = (value: Partial<Record<keyof Edit, unknown>> | null) =>
  typeof value?.oldText === 'string' && typeof value.newText === 'string';

/** Accepts `edits` as JSON text or as one object, and a replacement at the top level as in older Pi versions. */
function prepareArguments(args: ToolArguments): ToolArguments {
  const preparedArgs = { ...args };
  try {
    const edits = typeof args.edits === 'string' ? JSON.parse(args.edits) : args.edits;
    if (Array.isArray(edits) || isEdit(edits)) preparedArgs.edits = [edits].flat();
  } catch {
    // Validation reports an `edits` string that is not JSON.
  }
  if (!isEdit(args)) return preparedArgs;
  const { oldText, newText, ...otherArgs } = preparedArgs;
  const otherEdits = Array.isArray(otherArgs.edits) ? otherArgs.edits : [];
  return { ...otherArgs, edits: [...otherEdits, { oldText, newText }] };
}

/** Returns the replacements in `args`, which need not be valid, with LF line endings. */
export const parseEdits = (args: ToolArguments): Edit[] =>
  [prepareArguments(args).edits ?? []].flat().map((edit: Partial<Edit> | null) => ({
    oldText: normalizeNewlines(stringifyArgument(edit?.oldText)),
    newText: normalizeNewlines(stringifyArgument(edit?.newText)),
  }));

/**
 * Applies all replacements or none. Each `oldText` must occur exactly once in the original, and no two may overlap. If
 * any has no exact match, all are matched after `normalizeTypography`, and the lines that they touch are normalized.
 */
export function executeEdit(args: ToolArguments, fileMap: FileMap): ToolResult {
  const edits = parseEdits(args);
  if (edits.length === 0)
    return createErrorResult('Edit tool input is invalid. edits must contain at least one replacement.');
  const path = `${args.path}`;
  const before = fileMap.get(normalizePath(path));
  const errorCode = getErrorCode(path, fileMap);
  if (errorCode === 'EISDIR') return createErrorResult(`${DIRECTORY_ERROR}read`);
  if (before === undefined)
    return createErrorResult(`Could not edit file: ${path}. Error code: ${errorCode}.`);

  const isSingle = edits.length === 1;
  const formatLabel = (index: number, singleLabel: string) => (isSingle ? singleLabel : `edits[${index}]`);
  const emptyIndex = edits.findIndex(({ oldText }) => oldText === '');
  if (emptyIndex >= 0)
    return createErrorResult(
      `${isSingle ? '' : `edits[${emptyIndex}].`}oldText must not be empty in ${path}.`,
    );

  const originalText = before.replace(/^\uFEFF/, '');
  const content = normalizeNewlines(originalText);
  const isExact = edits.every(({ oldText }) => content.includes(oldText));
  const searchedText = isExact ? content : normalizeTypography(content);
  const normalizedText = normalizeTypography(searchedText);
  const matches = [];
  for (const [index, { oldText, newText }] of edits.entries()) {
    const normalizedOldText = normalizeTypography(oldText);
    const matchedText = searchedText.includes(oldText) ? oldText : normalizedOldText;
    const start = searchedText.indexOf(matchedText);
    if (start < 0)
      return createErrorResult(
        `Could not find ${formatLabel(index, 'the exact text')} in ${path}. The ${isSingle ? 'old text' : 'oldText'} must match exactly including all whitespace and newlines.`,
      );
    const occurrenceCount = normalizedText.split(normalizedOldText).length - 1;
    if (occurrenceCount > 1)
      return createErrorResult(
        `Found ${occurrenceCount} occurrences of ${formatLabel(index, 'the text')} in ${path}. ${isSingle ? 'The text' : 'Each oldText'} must be unique. Please provide more context to make it unique.`,
      );
    matches.push({ index, start, end: start + matchedText.length, newText });
  }

  let previousMatch;
  for (const match of matches.sort((a, b) => a.start - b.start)) {
    if (previousMatch && match.start < previousMatch.end)
      return createErrorResult(
        `edits[${previousMatch.index}] and edits[${match.index}] overlap in ${path}. Merge them into one edit or target disjoint regions.`,
      );
    previousMatch = match;
  }

  const replacements = isExact ? matches : expandToLines(content, searchedText, matches);
  const editedText = applyReplacements(originalText, replacements);
  if (normalizeNewlines(editedText) === content)
    return createErrorResult(
      `No changes made to ${path}. The replacement${isSingle ? '' : 's'} produced identical content.${isSingle ? ' This might indicate an issue with special characters or the text not existing as expected.' : ''}`,
    );
  return {
    text: `Successfully replaced ${edits.length} block(s) in ${path}.`,
    isError: false,
    changes: [
      { path: normalizePath(path), before, after: (before === originalText ? '' : '\uFEFF') + editedText },
    ],
  };
}

export const editTool: Tool = {
  category: 'edit',
  parameters: { path: 'string', edits: [{ oldText: 'string', newText: 'string' }] },
  prepareArguments,
  getLockPath: (args) => normalizePath(args.path),
  getBeat: () => 'act',
  execute: executeEdit,
};
