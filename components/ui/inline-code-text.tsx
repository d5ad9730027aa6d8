import { splitInlineCode } from '#lib/inline-code.ts';

const renderWords = (code: string) =>
  splitInlineCode(code).map(({ text, className }, index) =>
    className ? (
      <span key={index} className={className}>
        {text}
      </span>
    ) : (
      text
    ),
  );

/** Renders plain text in which backticks delimit inline code. */
export function InlineCodeText({ text }: { text: string }) {
  return text
    .split(/`([^`\n]+)`/)
    .map((part, index) => (index % 2 === 1 ? <code key={index}>{renderWords(part)}</code> : part));
}
