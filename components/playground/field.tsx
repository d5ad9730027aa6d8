import { useId, type ReactNode } from 'react';

/** A form control below its label. `children` receives the control's id. */
export function Field({
  label,
  isWide,
  children,
}: {
  label: string;
  isWide?: boolean;
  children: (id: string) => ReactNode;
}) {
  const id = useId();
  return (
    <div className={isWide ? 'playground-field wide-field' : 'playground-field'}>
      <label htmlFor={id}>{label}</label>
      {children(id)}
    </div>
  );
}
