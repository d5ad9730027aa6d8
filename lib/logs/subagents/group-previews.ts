import type { LogPreview } from '../preview.ts';
import { MAX_SUBAGENT_DEPTH } from './link.ts';

/** Groups each subagent's preview under its topmost ancestor in `previews`. One without an ancestor is its own group. */
export function groupPreviews(previews: LogPreview[]) {
  const previewById = new Map(previews.map((preview) => [preview.links?.id ?? '', preview]));
  previewById.delete('');
  const callerById = new Map(
    previews.flatMap((preview) =>
      [...(preview.links?.subagentIdByCallId.values() ?? [])].map((id) => [id, preview] as const),
    ),
  );

  function findRoot(preview: LogPreview) {
    let ancestor = preview;
    for (let depth = 0; depth <= MAX_SUBAGENT_DEPTH; depth++) {
      const { id = '', parentId = '', isSubagent } = ancestor.links ?? {};
      const parent = isSubagent && (previewById.get(parentId) ?? callerById.get(id));
      if (!parent) return ancestor;
      ancestor = parent;
    }
    return preview;
  }

  /** A Codex subagent's own log may hold its task only as encrypted content. */
  function applyCallerTask(preview: LogPreview): LogPreview {
    const id = preview.links?.id ?? '';
    return { ...preview, prompt: callerById.get(id)?.taskBySubagentId?.get(id) || preview.prompt };
  }

  return [...Map.groupBy(previews, findRoot)].map(([preview, members]) => ({
    preview,
    descendants: members
      .filter((member) => member !== preview)
      .map(applyCallerTask)
      .sort((a, b) => a.timeMs - b.timeMs),
  }));
}
