/** Joins a page's scraps of text into phrases by where they stand, whatever order they were drawn in. */

import { raised } from "../raised.js";
import { joined, type Phrase, widthOf } from "./geometry.js";

// As shares of the type's size.
const WORD_GAP = 0.15;
const PHRASE_GAP = 0.75;
const SHELF_POINTS = 8;
const LONGEST_MARK = 12;

interface Growing {
  readonly scraps: Phrase[];
  /** The latest that is no superscript. */
  host: Phrase;
  right: number;
}

/** Whether `mark` is a superscript to `host`. */
function isRaised(mark: Phrase, host: Phrase): boolean {
  const rise = (host.baseline - mark.baseline) / host.size;
  return mark.text.length <= LONGEST_MARK && rise > (mark.size < host.size * 0.92 ? 0.12 : 0.25);
}

function continues({ host, right }: Growing, scrap: Phrase): boolean {
  const size = Math.max(host.size, scrap.size);
  const gap = (scrap.left - right) / size;
  const shift = Math.abs(scrap.baseline - host.baseline) / size;
  // An accent is drawn over its letter.
  return shift < 0.3 ? gap > -1 && gap <= PHRASE_GAP : shift < 0.65 && Math.abs(gap) < 0.45;
}

function phraseOf({ scraps }: Growing): Phrase {
  const largest = scraps.reduce((most, { size }) => Math.max(most, size), 0);
  let host = scraps.find(({ size }) => size > largest * 0.92) as Phrase;
  let text = "";
  for (const [at, scrap] of scraps.entries()) {
    const before = scraps[at - 1];
    const isSpaced = before && scrap.left - before.right > (scrap.text.startsWith(" ") ? 0 : WORD_GAP * host.size);
    const words = scrap.text.trim();
    if (isRaised(scrap, host)) text += raised(words) + (before ? "" : " ");
    else {
      // A lowered digit after a digit is no part of that number either.
      const isLowered = scrap.baseline - host.baseline > host.size * 0.12 && /\d$/.test(text) && /^\d/.test(words);
      text += (isSpaced || isLowered) && !text.endsWith(" ") ? ` ${words}` : words;
      if (scrap.size > host.size * 0.92) host = scrap;
    }
  }
  return { ...joined(scraps, text), baseline: host.baseline };
}

export function phrasesOf(scraps: readonly Phrase[]): Phrase[] {
  const all: Growing[] = [];
  // The phrases that may still grow, by height on the page.
  const shelves = new Map<number, Growing[]>();
  for (const scrap of scraps.toSorted((one, other) => one.left - other.left)) {
    const shelf = Math.round(scrap.baseline / SHELF_POINTS);
    const near = [shelf - 1, shelf, shelf + 1].flatMap((at) => {
      const open = shelves.get(at)?.filter(({ host, right }) => scrap.left - right < host.size * 2) ?? [];
      shelves.set(at, open);
      return open;
    });
    const distance = ({ baseline }: Phrase): number => Math.abs(baseline - scrap.baseline);
    // Bold is sometimes made by printing twice.
    const isTwin = (one: Phrase): boolean =>
      one.text.trim() === scrap.text.trim() && distance(one) < 1 && scrap.left - one.left < 1;
    if (near.some(({ host }) => isTwin(host))) continue;
    const [phrase] = near
      .filter((one) => continues(one, scrap))
      .sort((one, other) => distance(one.host) - distance(other.host));
    const grown = phrase ?? { scraps: [], host: scrap, right: scrap.right };
    grown.scraps.push(scrap);
    grown.right = Math.max(grown.right, scrap.right);
    if (!isRaised(scrap, grown.host)) grown.host = scrap;
    if (!phrase) all.push(grown);
    if (!shelves.get(shelf)?.includes(grown)) shelves.get(shelf)?.push(grown);
  }
  return all.map(phraseOf);
}

/** The file gives no place for each word, so the widths are those of a usual proportional type. */
function breadthOf(text: string): number {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return text.length - 0.5 * count(/[ .,:;'’()fijlrtI|-]/g) + 0.4 * count(/[mw%A-HJ-Z]/g);
}

export function wordsOf(phrase: Phrase): Phrase[] {
  const scale = widthOf(phrase) / breadthOf(phrase.text);
  let left = phrase.left;
  return phrase.text.split(" ").map((text) => {
    const word = { ...phrase, text, left, right: left + breadthOf(text) * scale };
    left = word.right + breadthOf(" ") * scale;
    return word;
  });
}
