import type { ReactNode } from 'react';

export const Metric = ({ value, children }: { value: ReactNode; children: string }) => (
  <p className="figure">
    <b>{value}</b> {children}
  </p>
);
