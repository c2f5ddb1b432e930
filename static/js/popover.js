// Popovers for browsers that have none (Safari before 17, Firefox before 125). See older.css.

if (!HTMLElement.prototype.showPopover) {
  const shown = () => document.querySelector("[popover][open]");
  HTMLElement.prototype.hidePopover = function () {
    this.removeAttribute("open");
  };

  // Safari sends no click for a tap on plain text.
  document.addEventListener("pointerup", ({ target }) => {
    if (!target.closest("[popover], [popovertarget]")) shown()?.hidePopover();
  });
  document.addEventListener("click", ({ target }) => {
    const popover = document.getElementById(target.closest("[popovertarget]")?.getAttribute("popovertarget"));
    if (!popover) return;
    if (shown() !== popover) shown()?.hidePopover();
    popover.toggleAttribute("open");
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !shown()) return;
    event.preventDefault();
    shown().hidePopover();
  });
}
