import { tryParseJson } from '../../json.ts';
import type { SessionLinks, SubagentFormat } from '../adapters/adapter.ts';
import { asArray, asObject, extractText } from '../entry.ts';

const asId = (value: unknown) => (typeof value === 'string' && value ? value : undefined);

function addLink({ subagentIdByCallId }: SessionLinks, callId: unknown, subagentId: unknown) {
  if (asId(callId) && asId(subagentId)) subagentIdByCallId.set(extractText(callId), extractText(subagentId));
}

/** At any depth, a subagent's `sessionId` is that of the main session, which also names the directory of its file. */
export const claudeCodeSubagentFormat: SubagentFormat = {
  toolNames: ['Agent', 'Task'],
  isCostInclusive: true,
  collectLinks(record, links) {
    const { type, isSidechain, agentId, message, parentToolUseID, data } = record;
    if (type === 'progress') return addLink(links, parentToolUseID, asObject(data).agentId);
    if (type !== 'user' && type !== 'assistant') return;
    const sessionId = asId(record.sessionId ?? record.session_id);
    if (!links.id && isSidechain === true && asId(agentId))
      Object.assign(links, { id: agentId, parentId: sessionId, isSubagent: true });
    // A resumed session can begin with records that have an earlier `sessionId`.
    if (!links.isSubagent) links.id = sessionId ?? links.id;
    const subagentId = asObject(record.toolUseResult ?? record.tool_use_result).agentId;
    if (subagentId) addLink(links, asObject(asArray(asObject(message).content)[0]).tool_use_id, subagentId);
  },
  getLocation: (subagentId, { id, parentId }) =>
    `~/.claude/projects/<project>/${parentId ?? id ?? '<session>'}/subagents/agent-${subagentId}.jsonl`,
  listGlobs: ({ id }) => [`${id}/subagents/**/agent-*.jsonl*`, 'agent-*.jsonl*'],
};

export const codexSubagentFormat: SubagentFormat = {
  toolNames: ['spawn_agent'],
  collectLinks({ type, payload }, links) {
    const fields = asObject(payload);
    if (type === 'session_meta' && !links.id) {
      const { subagent } = asObject(fields.source);
      links.id = asId(fields.id);
      links.isSubagent = subagent !== undefined || fields.thread_source === 'subagent';
      if (links.isSubagent)
        links.parentId = asId(
          fields.parent_thread_id ?? asObject(asObject(subagent).thread_spawn).parent_thread_id,
        );
    } else if (type === 'event_msg') {
      const event = asObject(fields.item ?? fields);
      const callId = event.id ?? event.event_id ?? event.call_id;
      if (event.tool === 'spawn_agent') addLink(links, callId, asArray(event.receiver_thread_ids)[0]);
      else addLink(links, callId, event.kind === 'started' ? event.agent_thread_id : event.new_thread_id);
    } else if (typeof fields.output === 'string' && fields.output.startsWith('{"agent_id"'))
      addLink(links, fields.call_id, asObject(tryParseJson(fields.output)).agent_id);
  },
  getLocation: (subagentId) => `~/.codex/sessions/<date>/rollout-<time>-${subagentId}.jsonl`,
  listGlobs: (_, dates) => [
    'rollout-*.jsonl*',
    ...dates.map((date) => `../../../${date.replaceAll('-', '/')}/rollout-*.jsonl*`),
  ],
};

/** A subagent's file does not name its parent. Its directory is named for the main session. */
export const geminiSubagentFormat: SubagentFormat = {
  toolNames: ['invoke_agent'],
  collectLinks({ sessionId, kind, toolCalls, $set: update }, links) {
    links.id ??= asId(sessionId);
    links.isSubagent ||= kind === 'subagent';
    const replacedCalls = asArray(asObject(update).messages).flatMap((item) => asObject(item).toolCalls);
    for (const { id, agentId } of asArray(toolCalls).concat(replacedCalls).map(asObject))
      addLink(links, id, agentId);
  },
  getLocation: (subagentId, { id, isSubagent }) =>
    `~/.gemini/tmp/<project>/chats/${isSubagent || !id ? '<session>' : id}/${subagentId}.jsonl`,
  listGlobs: ({ id, isSubagent }) => [isSubagent ? '*.json*' : `${id}/*.json*`],
};

const OPENCODE_TOOL_NAMES = ['task', 'subagent'];

export const openCodeSubagentFormat: SubagentFormat = {
  toolNames: OPENCODE_TOOL_NAMES,
  collectLinks({ info, messages, parts, content }, links) {
    if (messages) {
      const parentId = asId(asObject(info).parentID);
      Object.assign(links, { id: asId(asObject(info).id), parentId, isSubagent: parentId !== undefined });
    }
    for (const { tool, name, callID, id, state } of asArray(parts ?? content).map(asObject)) {
      if (!OPENCODE_TOOL_NAMES.includes(extractText(tool ?? name))) continue;
      const { sessionId, sessionID } = asObject(asObject(state).metadata);
      addLink(links, callID ?? id, sessionID ?? sessionId);
    }
  },
  getLocation: (subagentId) => `opencode session export ${subagentId} > ${subagentId}.json`,
  listGlobs: ({ subagentIdByCallId }) => (subagentIdByCallId.size > 0 ? ['*.json*'] : []),
};
