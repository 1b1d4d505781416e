/** Brings what is lit in the evidence into view. */

/** Enough to clear a table's header. */
const CLEARANCE = 40;
const MARGIN = 8;
/** A header and a row or two. */
const LEAST_ROOM = 96;

const pane = () => document.querySelector<HTMLElement>(".evidence");
const litInEvidence = (): Element | null => document.querySelector(".evidence .lit");

/** How far to scroll to bring a stretch between two edges. If it is too long for that, its start is shown. */
const distance = (start: number, end: number, low: number, high: number): number =>
  Math.min(start - low, Math.max(0, end - high));

/** A box cannot scroll its last rows above its own foot, so the pane must end inside the window. */
function fitToWindow(evidence: HTMLElement, sources: Element): void {
  const { top, bottom } = sources.getBoundingClientRect();
  if (bottom <= innerHeight) return;
  // The page keeps its length, or it could jump.
  evidence.style.minHeight = `${evidence.offsetHeight}px`;
  evidence.style.setProperty("--room", `${Math.max(LEAST_ROOM, innerHeight - Math.max(top, 0) - MARGIN)}px`);
}

function scrollTable(lit: Element, table: Element): void {
  const [cell, box] = [lit.getBoundingClientRect(), table.getBoundingClientRect()];
  const name = lit.closest("tr")?.querySelector(".row-name:not(.lit)");
  const covered = name?.getBoundingClientRect().width ?? 0;
  const isBefore = name && lit.compareDocumentPosition(name) === Node.DOCUMENT_POSITION_PRECEDING;
  // Short of any scroll bar.
  const [right, bottom] = [box.left + table.clientWidth, box.top + table.clientHeight];
  table.scrollBy(
    distance(cell.left, cell.right, box.left + (isBefore ? covered : 0), right - (isBefore ? 0 : covered)),
    distance(cell.top, cell.bottom, box.top + CLEARANCE, bottom - MARGIN),
  );
}

/** Scrolls the evidence's own boxes and never the window, which would move the answer from under the pointer. */
export function revealInPane(): void {
  const [evidence, lit] = [pane(), litInEvidence()];
  const sources = lit?.closest(".sources");
  if (!evidence || !lit || !sources) return;
  fitToWindow(evidence, sources);
  const table = lit.closest(".scroller");
  if (table) scrollTable(lit, table);
  // A table's box is brought in whole, so that its header comes too. Then the cell, should the box be too tall.
  for (const target of table ? [table, lit] : [lit]) {
    const [inner, outer] = [target.getBoundingClientRect(), sources.getBoundingClientRect()];
    const margin = table ? 0 : MARGIN;
    const [top, bottom] = [Math.max(outer.top, 0) + margin, Math.min(outer.bottom, innerHeight) - margin];
    sources.scrollBy(0, distance(inner.top, inner.bottom, top, bottom));
  }
}

/** Once the window has moved, the pane has other room. */
export function refitPane(): void {
  for (const property of ["--room", "min-height"]) pane()?.style.removeProperty(property);
  revealInPane();
}

/** Where the evidence is under the answer, this is the way to it. */
export function goToLit(): void {
  requestAnimationFrame(() => litInEvidence()?.scrollIntoView({ block: "nearest", inline: "nearest" }));
}
