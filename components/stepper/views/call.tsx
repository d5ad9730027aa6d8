import { use, type ReactNode } from 'react';
import type { HighlightIndex } from '#lib/code-lines.ts';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import { getToolCategory, isShellCall } from '#machines/tools/registry.ts';
import { parseEdits } from '#machines/tools/edit.ts';
import { stringifyArgument, normalizePath } from '#machines/tools/arguments.ts';
import { getCallBeat, getPrimaryArgument, getToolLabel } from '#machines/trace/calls.ts';
import type { ToolCall } from '#machines/types/events.ts';
import type { CallRecord } from '#machines/trace/trace.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { truncateText, summarizeResult, type StepperTranslator } from '../labels.ts';
import { Diff, Output, ImageList } from './output.tsx';
import { TranscriptOverridesContext } from './transcript-overrides.ts';

const MAX_ARGUMENT_LENGTH = 240;

export const CallName = ({
  call,
  maxLength = MAX_ARGUMENT_LENGTH,
}: {
  call: ToolCall;
  maxLength?: number;
}) => (
  <span className={`call-name ${getCallBeat(call)}`}>
    <b>{getToolLabel(call)}</b> {truncateText(getPrimaryArgument(call), maxLength)}
  </span>
);

/** Returns the call's start and end times, or `undefined` if they are unknown. */
export const formatTimeSpan = ({ executed, ended }: CallRecord, t: StepperTranslator) =>
  executed && ended
    ? t('span', { from: t.formatSeconds(executed.timeMs), to: t.formatSeconds(ended.timeMs) })
    : undefined;

/** Shows the arguments that `CallName` omits: proposed changes, or a long command. */
export function CallArguments({ call, highlightIndex }: { call: ToolCall; highlightIndex: HighlightIndex }) {
  const path = normalizePath(call.args.path);
  const withFinalNewline = (text: string) => text && text.replace(/\n?$/, '\n');
  if (getToolCategory(call) === 'write')
    return (
      <Diff
        path={path}
        before=""
        after={withFinalNewline(stringifyArgument(call.args.content))}
        highlightIndex={highlightIndex}
      />
    );
  if (getToolCategory(call) !== 'edit')
    return (
      getPrimaryArgument(call).length > MAX_ARGUMENT_LENGTH && (
        <Output text={getPrimaryArgument(call)} visibleLineCount={0} />
      )
    );
  return parseEdits(call.args).map(({ oldText, newText }, index) => (
    <Diff
      key={index}
      path={path}
      before={withFinalNewline(oldText)}
      after={withFinalNewline(newText)}
      highlightIndex={highlightIndex}
    />
  ));
}

interface CallCardProps {
  call: ToolCall;
  /** Labels the card as a tool's work. A call that the model is still writing has none. */
  author?: string;
  status: ReactNode;
  isError?: boolean;
  isCollapsed?: boolean;
  children?: ReactNode;
}

export function CallCard({ call, author, status, isError, isCollapsed, children }: CallCardProps) {
  const { renderCallFooter } = use(TranscriptOverridesContext);
  return (
    <>
      <details
        className={author ? 'call-card role-toolResult' : 'call-card role-assistant'}
        open={!isCollapsed}
      >
        <summary>
          {author && <b>{author}</b>} <CallName call={call} />{' '}
          <span className={isError ? 'status bad' : 'status'}>{status}</span>
        </summary>
        {children}
      </details>
      {author && renderCallFooter?.(call.id)}
    </>
  );
}

export function FinishedCall({
  record,
  highlightIndex,
  timing,
  isCollapsed,
}: {
  isCollapsed?: boolean;
  record: CallRecord;
  highlightIndex: HighlightIndex;
  timing?: string;
}) {
  const t = useTranslator(stepperStrings);
  const { call, result } = record;
  const summary = summarizeResult(record, t);
  const changes = isShellCall(call) ? [] : (result?.changes ?? []);
  const isQuiet =
    !result ||
    result.text === summary ||
    (!result.isError && ['edit', 'write'].includes(getToolCategory(call)));
  const isFile = getToolCategory(call) === 'read' && !result?.isError;
  return (
    <CallCard
      call={call}
      author={t('tool')}
      isCollapsed={isCollapsed}
      status={summary}
      isError={result?.isError}
    >
      {timing && <p className="timing">{timing}</p>}
      {changes.length > 0 ? (
        changes.map((change) => <Diff key={change.path} {...change} highlightIndex={highlightIndex} />)
      ) : (
        <CallArguments call={call} highlightIndex={highlightIndex} />
      )}
      {result?.cause === 'blocked' && <p className="timing">{result.text}</p>}
      {!isQuiet && result.cause !== 'blocked' && (
        <Output
          text={result.text}
          path={isFile ? normalizePath(call.args.path) : ''}
          isProse={result.isError && !result.text.includes('\n')}
          {...(isShellCall(call) && { fromEnd: true, visibleLineCount: 7 })}
          highlightIndex={highlightIndex}
        />
      )}
      <ImageList images={result?.images} />
    </CallCard>
  );
}
