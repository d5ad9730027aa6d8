import { useState, type ReactNode } from 'react';

/** A `<details>` whose content is not rendered until it is first opened. */
export function LazyDetails({
  summary,
  children,
  className,
}: {
  summary: ReactNode;
  children: () => ReactNode;
  className?: string;
}) {
  const [wasOpened, setOpened] = useState(false);
  return (
    // It may have been opened before hydration.
    <details
      ref={(details) => void (details?.open && setOpened(true))}
      className={className}
      onToggle={() => setOpened(true)}
    >
      <summary>{summary}</summary>
      {wasOpened && children()}
    </details>
  );
}
