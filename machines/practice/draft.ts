import { normalizePath } from '../tools/arguments.ts';
import type { FileMap } from '../types/file-map.ts';
import { DEFAULT_TOOL_DURATION_MS, type ScriptedCall } from '../types/run-script.ts';
import { computeEdits } from './edits.ts';

export const DRAFT_TOOLS = ['read', 'edit', 'write', 'bash'] as const;
type DraftTool = (typeof DRAFT_TOOLS)[number];

/** The response that the learner is composing. Each tool has its own fields, so that switching tools loses nothing. */
export interface ResponseDraft {
  kind: DraftTool | 'answer';
  /** The path for `read` and `edit`. */
  path: string;
  /** Each edited file's text before and after, by normalized path. */
  editedFiles: Record<string, { before: string; after: string }>;
  writePath: string;
  writeContent: string;
  command: string;
  answer: string;
  batch: ScriptedCall[];
}

export const EMPTY_DRAFT: ResponseDraft = {
  kind: 'read',
  path: '',
  editedFiles: {},
  writePath: '',
  writeContent: '',
  command: '',
  answer: '',
  batch: [],
};

const getFileKey = ({ path }: ResponseDraft) => normalizePath(path.trim());

/** Returns the text that the editor shows for the selected path, or `undefined` if there is no such file. */
export function getEditedFile(draft: ResponseDraft, fileMap: FileMap) {
  const key = getFileKey(draft);
  if (Object.hasOwn(draft.editedFiles, key)) return draft.editedFiles[key];
  const text = fileMap.get(key);
  return text === undefined ? undefined : { before: text, after: text };
}

export function setEditedText(draft: ResponseDraft, before: string, after: string): ResponseDraft {
  const { [getFileKey(draft)]: _previous, ...otherFiles } = draft.editedFiles;
  return {
    ...draft,
    editedFiles: before === after ? otherFiles : { ...otherFiles, [getFileKey(draft)]: { before, after } },
  };
}

function getArguments(draft: ResponseDraft, tool: DraftTool, fileMap: FileMap) {
  const path = draft.path.trim();
  if (tool === 'read') return path && { path };
  if (tool === 'bash') return draft.command.trim() && { command: draft.command };
  if (tool === 'write')
    return draft.writePath.trim() && { path: draft.writePath.trim(), content: draft.writeContent };
  const { before = '', after = '' } = getEditedFile(draft, fileMap) ?? {};
  return before !== after && { path, edits: computeEdits(before, after) };
}

/** Returns the call of the selected tool, or `undefined` if a required field is empty. */
export function getCurrentCall(draft: ResponseDraft, fileMap: FileMap): ScriptedCall | undefined {
  if (draft.kind === 'answer') return undefined;
  const args = getArguments(draft, draft.kind, fileMap);
  return args ? { tool: draft.kind, durationMs: DEFAULT_TOOL_DURATION_MS[draft.kind], args } : undefined;
}

/** Empties the fields of the selected tool. */
export function clearCurrentCall(draft: ResponseDraft): ResponseDraft {
  if (draft.kind === 'bash') return { ...draft, command: '' };
  if (draft.kind === 'write') return { ...draft, writePath: '', writeContent: '' };
  if (draft.kind === 'answer') return { ...draft, answer: '' };
  return { ...(draft.kind === 'edit' ? setEditedText(draft, '', '') : draft), path: '' };
}

/** Returns the calls that a closing answer would leave unsent, by tool and primary argument. */
export const listUnsentCalls = ({ batch, editedFiles, writePath, writeContent, command }: ResponseDraft) => [
  ...batch.map(({ tool, args }) => ({ tool, args })),
  ...Object.keys(editedFiles).map((path) => ({ tool: 'edit', args: { path } })),
  ...(writeContent ? [{ tool: 'write', args: { path: writePath } }] : []),
  ...(command.trim() ? [{ tool: 'bash', args: { command } }] : []),
];
