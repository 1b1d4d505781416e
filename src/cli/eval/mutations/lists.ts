import type { Written } from "./leaves.js";
import { type Edit, fold } from "./tokens.js";

const SEPARATOR = /,? (?:and|or) |, /;
const LONGEST_MEMBER_WORDS = 3;

/** The pieces on one side of an edit, nearest first, as far as they are short enough to be in a list with it. */
function members([touching, ...pieces]: readonly string[]): string[] {
  if (touching === undefined || fold(touching) !== "") return [];
  const end = pieces.findIndex((piece) => piece.split(" ").length > LONGEST_MEMBER_WORDS);
  return pieces.slice(0, end < 0 ? undefined : end + 1).map(fold);
}

/** "It covers England and England" is clumsy, but no less true than "England and Wales". */
export function repeatsListMember({ text, start, end }: Written, edit: Edit): boolean {
  if (/\b(?:respectively|between)\b/.test(text.slice(start, end))) return false;
  const rival = ` ${fold(edit.text)} `;
  return (
    members(text.slice(start, edit.start).split(SEPARATOR).reverse()).some((one) => ` ${one} `.endsWith(rival)) ||
    members(text.slice(edit.end, end).split(SEPARATOR)).some((one) => ` ${one} `.startsWith(rival))
  );
}
