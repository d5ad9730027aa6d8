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
  // `onYes` may unmount the form, which could then not be submitted.
  function confirmAction() {
    dialog.current?.close();
    onYes();
  }
  return (
    <>
      <button onClick={() => dialog.current?.showModal()}>{label}</button>
      <dialog ref={dialog} role="alertdialog" aria-label={label}>
        <form method="dialog" className="stack">
          <p>{question}</p>
          <div className="actions">
            <button>{no}</button>
            <button type="button" className="bad" onClick={confirmAction}>
              {yes}
            </button>
          </div>
        </form>
      </dialog>
    </>
  );
}
