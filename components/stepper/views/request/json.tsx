import { createContext, use, useState, type CSSProperties, type ReactNode } from 'react';
import { requestStrings } from '#lib/i18n/request.ts';
import { JSON_STRING_PATTERN, type JsonLine } from '#machines/request/json-lines.ts';
import { useTranslator } from '../../../providers/course-provider.tsx';

/** One end of the link between a tool call and its result. */
export interface LinkEnd {
  callId: string;
  side: 'call' | 'result';
}

interface CallLinks {
  /** Returns the trace's id for an API id, if the other end of its link exists at the current step. */
  resolveCallId: (apiId: string) => string | undefined;
  target?: LinkEnd;
  followLink: (target: LinkEnd) => void;
}

export const CallLinksContext = createContext<CallLinks | undefined>(undefined);

const CLIPPED_LINE_LENGTH = 300;
const MAX_HIGHLIGHTED_LENGTH = 20_000;
const ID_KEY_SIDES = new Map<string | undefined, LinkEnd['side']>([
  ['"id"', 'call'],
  ['"tool_use_id"', 'result'],
  ['"tool_call_id"', 'result'],
  ['"call_id"', 'call'],
]);

const getIndentStyle = (depth: number) => ({ '--depth': depth }) as CSSProperties;

function CallLink({ literal, side }: { literal: string; side: LinkEnd['side'] }) {
  const t = useTranslator(requestStrings);
  const links = use(CallLinksContext);
  const apiId = literal.slice(1, -1);
  const callId = links?.resolveCallId(apiId);
  if (!links || callId === undefined) return <span className="json-string">{literal}</span>;
  const isSelected = links.target?.callId === callId;
  return (
    <button
      className="plain call-link"
      aria-label={t(side === 'call' ? 'goToResult' : 'goToCall', { id: apiId })}
      data-selected={isSelected || undefined}
      data-target={(isSelected && links.target?.side === side) || undefined}
      onClick={() => links.followLink({ callId, side: side === 'call' ? 'result' : 'call' })}
    >
      {literal}
    </button>
  );
}

/** Splitting on strings leaves them at the odd indexes, so a value's key is two parts before it. */
function highlightJson(text: string, previousText = ''): ReactNode {
  if (text.length > MAX_HIGHLIGHTED_LENGTH) return text;
  return text.split(JSON_STRING_PATTERN).map((part, index, parts) => {
    if (index % 2 === 0) return part;
    const isKey = parts[index + 1]?.startsWith(':');
    const side = isKey ? undefined : ID_KEY_SIDES.get(parts[index - 2]);
    // In the Responses API, both ends have the key `call_id`, which follows the item's type.
    const isOutputItem = (previousText + text).includes('"function_call_output"');
    if (side) return <CallLink key={index} literal={part} side={isOutputItem ? 'result' : side} />;
    return (
      <span key={index} className={isKey ? 'json-key' : 'json-string'}>
        {part}
      </span>
    );
  });
}

export function Line({ depth, text, previousText }: JsonLine & { previousText?: string }) {
  const t = useTranslator(requestStrings);
  const [isExpanded, setExpanded] = useState(false);
  const isLong = text.length > CLIPPED_LINE_LENGTH + 20;
  const isClipped = isLong && !isExpanded;
  const hiddenCount = text.length - CLIPPED_LINE_LENGTH;
  return (
    <div className="json-line wrapped" style={getIndentStyle(depth)}>
      {isLong && (
        <button
          className="plain json-toggle"
          aria-expanded={isExpanded}
          aria-label={t('moreCharacters', { n: t.formatNumber(hiddenCount) })}
          onClick={() => setExpanded(!isExpanded)}
        />
      )}
      {highlightJson(
        isClipped ? `${text.slice(0, CLIPPED_LINE_LENGTH).replace(/\\+$/, '')}…"` : text,
        previousText,
      )}
    </div>
  );
}

export const Lines = ({ lines }: { lines: JsonLine[] }) =>
  lines.map((line, index) => <Line key={index} {...line} previousText={lines[index - 1]?.text} />);

export const Comment = ({ depth, children }: { depth: number; children: ReactNode }) => (
  <div className="json-comment" style={getIndentStyle(depth)}>
    {children}
  </div>
);

/** A one-line `preview` that expands to `lines`. The first line keeps the toggle, so that focus survives. */
export function Fold({
  lines,
  preview,
  startsOpen = false,
}: {
  lines: JsonLine[];
  preview: string;
  startsOpen?: boolean;
}) {
  const [isOpen, setOpen] = useState(startsOpen);
  const [firstLine, ...otherLines] = lines;
  if (!firstLine || otherLines.length === 0) return <Lines lines={lines} />;
  return (
    <>
      <div className="json-line" style={getIndentStyle(firstLine.depth)}>
        <button
          className="plain json-fold"
          aria-expanded={isOpen}
          aria-label={preview}
          onClick={() => setOpen(!isOpen)}
        >
          <span className="json-toggle" />
          {highlightJson(isOpen ? firstLine.text : preview)}
        </button>
      </div>
      {isOpen && <Lines lines={otherLines} />}
    </>
  );
}
