import type { ComponentProps, ReactNode } from 'react';
import type { CodeLine } from '#lib/code-lines.ts';
import type { GlossaryEntry as Entry, WidgetData } from '#lib/widget-data.ts';
import { layoutStrings } from '#lib/i18n/layout.ts';
import { getServerTranslator } from '../providers/server-translator.ts';
import { CodeLines } from '../ui/code-lines.tsx';
import { Icon } from '../ui/icon.tsx';
import { InlineCodeText } from '../ui/inline-code-text.tsx';
import { ChecklistCheckbox } from './lazy.tsx';
import { getServerPageUrl } from '../providers/site-metadata.ts';

export function CodeBlock({
  title,
  lines,
  copyText,
}: {
  title?: string;
  lines: CodeLine[];
  copyText?: string;
}) {
  const t = getServerTranslator(layoutStrings);
  return (
    <figure className="code">
      {title && <figcaption>{title}</figcaption>}
      <button
        className="quiet square needs-script"
        aria-label={t('copy')}
        data-copy={t('copied')}
        value={copyText}
      >
        <Icon name="copy" />
      </button>
      <pre tabIndex={0}>
        <CodeLines lines={lines} />
      </pre>
    </figure>
  );
}

export function Callout({ type, title, children }: WidgetData['Callout'] & { children?: ReactNode }) {
  return (
    <div className={`callout ${type}`} role="note">
      <p className="label">{title ?? getServerTranslator(layoutStrings)(type)}</p>
      {children}
    </div>
  );
}

/** A glossary term with its definition in a popover, which needs no script. */
export function Term({ id, entry, children }: { id: string; entry: Entry; children?: ReactNode }) {
  return (
    <>
      <button className="term" popoverTarget={id}>
        {children}
      </button>
      <span id={id} className="term-definition" popover="auto" role="note" data-search-ignore="">
        <b>{entry.term}</b> <InlineCodeText text={entry.meaning} />{' '}
        <a href={`${getServerPageUrl('/glossary/')}#${entry.id}`}>
          {getServerTranslator(layoutStrings)('inGlossary')}
        </a>
      </span>
    </>
  );
}

export function Flow({ title, steps, highlightedStep, loopLabel }: WidgetData['Flow']) {
  return (
    <figure className="flow">
      <figcaption className="label">{title}</figcaption>
      <ol data-back={loopLabel}>
        {steps.map((step, index) => (
          <li key={index}>{step === highlightedStep ? <strong>{step}</strong> : step}</li>
        ))}
      </ol>
    </figure>
  );
}

/** A wide table scrolls in its own container. */
export const Table = (props: ComponentProps<'table'>) => (
  <div className="scroll-container" tabIndex={0}>
    <table {...props} />
  </div>
);

/** A task list item is the label of its checkbox. */
export function ListItem({ className, children, ...props }: ComponentProps<'li'>) {
  return (
    <li className={className} {...props}>
      {className?.includes('task-list-item') ? <label>{children}</label> : children}
    </li>
  );
}

export function Input({
  checked,
  disabled,
  'data-item-id': itemId,
  ...props
}: ComponentProps<'input'> & { 'data-item-id'?: string }) {
  if (itemId) return <ChecklistCheckbox itemId={itemId} defaultChecked={checked} />;
  return (
    <input {...props} defaultChecked={checked} disabled={props.type === 'checkbox' ? undefined : disabled} />
  );
}
