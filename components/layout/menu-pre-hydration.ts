/** Closes the phone menu when a link in it is clicked, because a link to a heading does not unload the page. */
function closeMenuOnClick() {
  addEventListener('click', (event) =>
    (event.target as Element).closest('a')?.closest<HTMLElement>('.sidebar:popover-open')?.hidePopover(),
  );
}

export const MENU_INLINE_SCRIPT = `(${closeMenuOnClick})()`;
