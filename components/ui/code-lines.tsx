import { splitIntoTokens, type CodeLine } from '#lib/code-lines.ts';

const TAGS = { '+': 'ins', '-': 'del', '*': 'mark', ' ': 'span', '…': 'span' } as const;

/** The content of a `<pre>`. CSS generates a diff's signs, so that copied text contains only code. */
export function CodeLines({ lines }: { lines: CodeLine[] }) {
  return (
    <code>
      {lines.map((line, index) => {
        const Tag = TAGS[line.sign ?? ' '];
        return (
          <Tag key={index} data-sign={line.sign}>
            {splitIntoTokens({ ...line, text: `${line.text}\n` }).map(({ text, kind }, at) =>
              kind ? (
                <i key={at} className={kind}>
                  {text}
                </i>
              ) : (
                text
              ),
            )}
          </Tag>
        );
      })}
    </code>
  );
}
