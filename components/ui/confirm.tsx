import { useRef } from 'react';

/** A button that asks for confirmation of an irreversible action. The cancel button has the initial focus. */
export function Confirm({
  label,
  question,
  yes,
  no,
  onYes,
}: {
  label: string;
  question: string;
  yes: string;
  no: string;
  onYes: () => void;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  return (
    <>
      <button onClick={() => dialog.current?.showModal()}>{label}</button>
      <dialog ref={dialog} role="alertdialog" aria-label={label}>
        <form method="dialog" className="stack">
          <p>{question}</p>
          <div className="actions">
            <button>{no}</button>
            <button className="bad" onClick={onYes}>
              {yes}
            </button>
          </div>
        </form>
      </dialog>
    </>
  );
}
