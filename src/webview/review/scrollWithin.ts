/** Unlike `scrollIntoView`, it leaves the page where it is. */
export function scrollWithin(pane: HTMLElement, child: HTMLElement): void {
  const [outer, inner] = [pane.getBoundingClientRect(), child.getBoundingClientRect()];
  if (inner.top >= outer.top && inner.bottom <= outer.bottom) return;
  pane.scrollTop += inner.top - outer.top - Math.max(0, (outer.height - inner.height) / 3);
}
