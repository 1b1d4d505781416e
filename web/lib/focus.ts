/** When a control removes itself, focus would fall to the top of the page. It goes to what held the control instead. */
export function keepFocusNear(click: Event): void {
  const holders = click.composedPath().filter((node) => node instanceof HTMLElement);
  requestAnimationFrame(() => {
    if (holders[0]?.isConnected || document.activeElement !== document.body) return;
    const holder = holders.find(({ isConnected }) => isConnected);
    if (holder && !holder.hasAttribute("tabindex")) holder.tabIndex = -1;
    holder?.focus({ preventScroll: true });
  });
}
