import { layoutStrings } from '#lib/i18n/layout.ts';
import { getServerTranslator } from '../providers/server-translator.ts';

/** `mathml` is the compiler's output. A wide display formula scrolls in its own container. */
export const Formula = ({ mathml, isDisplay }: { mathml: string; isDisplay: boolean }) => (
  <span
    className={isDisplay ? 'formula scroll-container' : 'formula'}
    tabIndex={isDisplay ? 0 : undefined}
    dir="ltr"
    dangerouslySetInnerHTML={{ __html: mathml }}
  />
);

interface MermaidDiagramProps {
  /** The compiler's output. */
  svg: string;
  source: string;
  caption?: string;
  label?: string;
  description?: string;
}

/** A diagram, with its description and source as the text alternative. */
export function MermaidDiagram({ svg, source, caption, label, description }: MermaidDiagramProps) {
  const t = getServerTranslator(layoutStrings);
  return (
    <figure className="mermaid">
      {caption && <figcaption>{caption}</figcaption>}
      <div
        className="scroll-container"
        role="img"
        aria-label={[label ?? caption ?? t('diagram'), description].filter(Boolean).join(': ')}
        tabIndex={0}
        dir="ltr"
        dangerouslySetInnerHTML={{ __html: svg }}
      />
      <details data-search-ignore="">
        <summary>{t('diagramSource')}</summary>
        <pre dir="ltr">{source}</pre>
      </details>
    </figure>
  );
}
