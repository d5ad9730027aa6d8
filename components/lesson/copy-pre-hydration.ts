/** Handles clicks on every code block's copy button, without React. A button's `value` overrides the block's text. */
function copyOnClick() {
  addEventListener('click', async (event) => {
    const button = (event.target as Element).closest<HTMLButtonElement>('[data-copy]');
    if (!button) return;
    const lines = button.parentElement?.querySelectorAll('pre>code>:not(del)') ?? [];
    await navigator.clipboard.writeText(
      button.value ||
        Array.from(lines, (line) => line.textContent)
          .join('')
          .trimEnd(),
    );
    const label = button.ariaLabel;
    if (label === button.dataset.copy) return;
    button.ariaLabel = `${button.dataset.copy}`;
    button.dataset.copied = '';
    setTimeout(() => {
      button.ariaLabel = label;
      delete button.dataset.copied;
    }, 1500);
  });
}

export const COPY_INLINE_SCRIPT = `(${copyOnClick})()`;
