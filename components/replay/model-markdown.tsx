import { memo, type ReactNode } from 'react';
import Markdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { ErrorBoundary } from '../ui/error-boundary.tsx';

/** Longer text is not parsed, because parsing time is superlinear for some inputs. */
const MAX_MARKDOWN_LENGTH = 20_000;
/** The scheme that the parser adds to a bare domain or email address. */
const AUTOLINK_PREFIX_PATTERN = /^(?:http:\/\/|mailto:)/;
const REMARK_PLUGINS = [remarkGfm];

/** A response's headings are not part of the page's outline. */
const Heading = ({ children }: { children?: ReactNode }) => (
  <p>
    <strong>{children}</strong>
  </p>
);

/** These replace every element that could navigate, load a resource or take input. Raw HTML is rendered as text. */
const INERT_COMPONENTS: Components = {
  a: ({ children, href = '' }) => (
    <>
      {children}
      {href &&
        !href.startsWith('#') &&
        href.replace(AUTOLINK_PREFIX_PATTERN, '') !== children &&
        href !== children &&
        ` (${href})`}
    </>
  ),
  img: ({ alt, src }) => `![${alt}](${String(src ?? '')})`,
  input: ({ checked }) => (checked ? '☑' : '☐'),
  pre: ({ children }) => <pre tabIndex={0}>{children}</pre>,
  h1: Heading,
  h2: Heading,
  h3: Heading,
  h4: Heading,
  h5: Heading,
  h6: Heading,
};

const ModelMarkdown = memo(function ModelMarkdown({ text }: { text: string }) {
  return (
    // Deep nesting can overflow the call stack.
    <ErrorBoundary renderError={() => <p className="message-text">{text}</p>}>
      <div className="model-markdown">
        <Markdown remarkPlugins={REMARK_PLUGINS} components={INERT_COMPONENTS}>
          {text}
        </Markdown>
      </div>
    </ErrorBoundary>
  );
});

/** Returns `undefined` if `text` is empty or longer than `MAX_MARKDOWN_LENGTH`. */
export const renderModelText = (text: string) =>
  text && text.length <= MAX_MARKDOWN_LENGTH ? <ModelMarkdown text={text} /> : undefined;
