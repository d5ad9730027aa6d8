import { useMemo, useState } from 'react';
import { deferredStepperStrings, type DeferredStepperTranslator } from '#lib/i18n/stepper-deferred.ts';
import { viewStrings } from '#lib/i18n/views.ts';
import type { Playback } from '#machines/playback/playback.ts';
import { getPrimaryArgument, getToolLabel } from '#machines/trace/calls.ts';
import { createContextColumns, type SegmentKind } from '#machines/trace/context-columns.ts';
import {
  countTokens,
  serializeMessage,
  buildModelContext,
  type ModelCall,
} from '#machines/trace/token-counter.ts';
import type { Message } from '#machines/trace/trace.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { LazyDetails } from '../../ui/lazy-details.tsx';
import type { ViewProps } from './view-props.ts';
import { truncateText, getMessageKindLabel } from '../labels.ts';
import { ChartLegend, ChartTable, StackChart, TotalChart } from './context-charts.tsx';
import { Output } from './output.tsx';
import './shared.css';
import './context.css';

const INITIAL_MESSAGE_COUNT = 24;

function getRoleLabel(message: Message, t: DeferredStepperTranslator): string {
  if (message.role === 'user') return getMessageKindLabel(message.message, t);
  if (message.role === 'custom') return message.label;
  return t(message.role === 'assistant' ? 'model' : 'result');
}

function RequestPart({
  kind,
  role,
  preview,
  text,
  tokens = countTokens(text),
  isNew,
}: {
  kind: SegmentKind;
  role: string;
  preview?: string;
  text: string;
  tokens?: number;
  isNew?: boolean;
}) {
  const t = useTranslator(deferredStepperStrings);
  const summary = (
    <>
      <i className={`swatch role-${kind}`} />
      <b>{role}</b> <span className="preview">{truncateText(preview ?? text)}</span>{' '}
      {isNew && <span className="badge">{t('isNew')}</span>} <small>≈{t.formatNumber(tokens)}</small>
    </>
  );
  return (
    <LazyDetails className="row" summary={summary}>
      {() => <Output text={text} visibleLineCount={500} isProse={kind !== 'toolResult'} />}
    </LazyDetails>
  );
}

/** Lists the content of one request. */
function RequestContent({
  playback: { trace, tokenCounter, source, options },
  call,
  before,
}: {
  playback: Playback;
  call: ModelCall;
  before?: ModelCall;
}) {
  const t = useTranslator(deferredStepperStrings);
  const [listedCount, setListedCount] = useState(INITIAL_MESSAGE_COUNT);
  const { summary, messages } = buildModelContext(trace, call);
  const { characterCount, text } = source.agent.getSystemPrompt(source.run, options);
  const newMessages = new Set(trace.messages.slice(before?.messageCount ?? 0, call.messageCount));
  const hiddenCount = Math.max(0, messages.length - listedCount);
  return (
    <div className="sent">
      <RequestPart
        kind="fixed"
        role={t('fixed')}
        preview={t('fixedIs')}
        tokens={tokenCounter.systemPromptTokens}
        text={
          text ??
          (characterCount
            ? t('fixedSize', { characters: t.formatNumber(characterCount) })
            : t('fixedUnknown'))
        }
      />
      {summary !== undefined && (
        <RequestPart
          kind="summary"
          role={t('summary')}
          text={summary}
          isNew={call.compaction !== before?.compaction}
        />
      )}
      {hiddenCount > 0 && (
        <button onClick={() => setListedCount(listedCount * 4)}>
          {t('olderMessages', { n: Math.min(hiddenCount, listedCount * 3) })}
        </button>
      )}
      {messages.slice(hiddenCount).map((message, index) => (
        <RequestPart
          key={hiddenCount + index}
          kind={message.role}
          role={getRoleLabel(message, t)}
          preview={
            message.role === 'toolResult'
              ? `${getToolLabel(message.call)} ${getPrimaryArgument(message.call)}`
              : undefined
          }
          text={serializeMessage(message)}
          isNew={newMessages.has(message)}
        />
      ))}
    </div>
  );
}

export function ContextView({ playback, turn: turnNumber, maxStepIndex = Infinity }: ViewProps) {
  const t = useTranslator(deferredStepperStrings);
  const tView = useTranslator(viewStrings);
  const { trace, tokenCounter } = playback;
  const turnCount = playback.getStep(Math.min(maxStepIndex, playback.lastStepIndex)).turn;
  const columns = useMemo(
    () => createContextColumns(trace, tokenCounter, turnCount),
    [trace, tokenCounter, turnCount],
  );
  const turnIndex = Math.max(0, turnNumber - 1);
  const [firstTurn, turn] = [trace.turns[0], trace.turns[turnIndex]];
  if (!firstTurn || !turn) return null;
  const isRecorded = turn.pendingResponse?.usage !== undefined;
  const size = t(isRecorded ? 'recorded' : 'estimate', {
    n: t.formatNumber(tokenCounter.getInputTokens(turn)),
  });
  const turnsPerColumn = columns[0]?.lastTurn ?? 1;
  const { excerpt, isTrimmed } = playback.source.run;
  const sizeKey = excerpt?.turnsBefore || isTrimmed ? 'shownOf' : 'sentTo';
  return (
    <div className="context">
      <figure data-when="now">
        <figcaption>{t(turn.pendingResponse ? sizeKey : 'notSent', { n: turn.number, size })}</figcaption>
        <StackChart columns={columns} turnNumber={turn.number} compaction={playback.source.run.compaction} />
        <TotalChart
          columns={columns}
          turnNumber={turn.number}
          totalTokens={tokenCounter.getTotalInputTokens(turn.number)}
          firstCallTokens={tokenCounter.getInputTokens(firstTurn)}
        />
      </figure>
      <ChartLegend columns={columns} compaction={playback.source.run.compaction} />
      {turn.pendingResponse && (
        <RequestContent playback={playback} call={turn} before={trace.turns[turnIndex - 1]} />
      )}
      <p className="view-footer">
        {t(isRecorded ? 'partEstimates' : 'estimates')}{' '}
        {turnsPerColumn > 1 && tView('sampledColumns', { n: turnsPerColumn })}
      </p>
      <ChartTable columns={columns} />
    </div>
  );
}
