/** Where a list was left, kept in its entry of the browser's history so that Back returns there. */

interface Place {
  /** The list is asked for as it was, whatever has been recorded since. */
  readonly before: number;
  /** The row that was opened, and how far down the window it stood. */
  readonly id: string;
  readonly top: number;
}

export function leavePlace(place: Place): void {
  history.replaceState({ place, loadedAt: performance.timeOrigin }, "");
}

export const forgetPlace = (): void => history.replaceState(null, "");

/** A reload keeps the entry, but asks for a fresh list. */
export const placeLeft = (): Place | undefined =>
  history.state?.loadedAt === performance.timeOrigin ? history.state.place : undefined;

export function returnToPlace(): void {
  const place = placeLeft();
  const link = place && document.getElementById(place.id);
  if (!link) return;
  scrollBy(0, link.getBoundingClientRect().top - place.top);
  link.focus({ preventScroll: true });
}
