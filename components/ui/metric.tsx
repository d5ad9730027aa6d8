export const Metric = ({ value, children }: { value: string; children: string }) => (
  <p className="figure">
    <b>{value}</b> {children}
  </p>
);
