import { cellText, rowsOf } from "../../../binding/records/claim.js";
import type { Hit } from "../../../binding/records/label-index.js";
import type { Parse } from "../../../binding/records/mention.js";
import type { Field } from "../../../evidence/relation.js";
import { isAlsoIn, type Placed, rowFor } from "../placed.js";
import { hitsAt, isClose, isExact, isInNegatedPhrase, isMentioned, isOfRows, isTelling } from "../wording.js";
import { isLabelOfNothing, ROLE_PREPOSITIONS, roleWords } from "./role-words.js";

const OTHER_WAY: ReadonlyMap<string, string> = new Map([
  ["to", "from"],
  ["from", "to"],
]);

/** A word too common to tell columns apart gives no role, unless it is all of a column's name, as `from` can be. */
function givesRole({ term, field }: Hit): boolean {
  if (isTelling(term) || !term.word.list) return true;
  return ROLE_PREPOSITIONS.has(term.word.key) && field?.ownTerms.length === 1;
}

function confirms(hit: Hit, { mention, field, row }: Placed): boolean {
  if (hit.field === field || isAlsoIn(mention, hit.field, row)) return true;
  return isOfRows(hit) && hit.relation === field.relation && isClose(hit);
}

/** "Sold" for `buyer`, "to" for `origin`. */
function isOpposite(parse: Parse, at: number, field: Field): boolean {
  const antonyms = parse.tokens[at]?.word?.antonyms;
  if (antonyms && field.terms.some(({ word }) => antonyms.includes(word.stem))) return true;
  const otherWay = OTHER_WAY.get(parse.key(at));
  if (!otherWay) return false;
  const { labels, reader } = parse.records;
  return labels.hits(reader.lexicon.word(otherWay)).some((hit) => hit.field === field && isTelling(hit.term));
}

function shapeOf(field: Field, row: number): "id" | "phrase" | "name" | "word" {
  const { tokens } = field.read(row);
  if (tokens.some(({ kind }) => kind === "link" || kind === "id")) return "id";
  const words = tokens.filter((token) => token.isContent && token.word);
  if (!words.every((token) => token.capital)) return "phrase";
  return words.length > 1 ? "name" : "word";
}

/** The rival's name stands right before the mention, with no cell of its own to be the label of. */
function isLabelledAs({ claim: { parse }, mention, field }: Placed, rival: Field): boolean {
  if (rival.index === 0 || rival.isUnique !== field.isUnique) return false;
  return isLabelOfNothing(parse, mention.first - 1) && !isMentioned(parse, rival);
}

/** Whether a role word points to another text column, whose cell the mention could be taken for. */
function pointsToRival(hit: Hit, placed: Placed): boolean {
  const { field, row } = placed;
  const rival = hit.field;
  if (rival?.kind !== "text" || hit.term.word.key === "name" || hit.relation.item !== field.relation.item) return false;
  const rivalRow = rowFor(placed, rival);
  if (rival.raw(rivalRow) == null) return false;
  return shapeOf(rival, rivalRow) === shapeOf(field, row) || (isExact(hit) && isLabelledAs(placed, rival));
}

/** A real name in another column's role: the requester given as the approver, the origin as the destination. */
export function checkSwap(placed: Placed): void {
  const { claim, mention, field } = placed;
  const { parse } = claim;
  const words = roleWords(parse, mention);
  const hits = words.flatMap((at) => hitsAt(parse, at)).filter(givesRole);
  if (hits.some((hit) => confirms(hit, placed))) return;
  const opposite = words.find((at) => isOpposite(parse, at, field));
  if (opposite !== undefined && !isInNegatedPhrase(parse, opposite)) {
    parse.report("swapped-roles", mention, () => `${parse.words(mention)} is under ${field.name}.`);
    return;
  }
  const rival = hits.find((hit) => pointsToRival(hit, placed))?.field;
  if (!rival) return;
  parse.report("swapped-roles", mention, () => {
    const actual = cellText(rival, rowsOf(claim, rival.relation)[0] ?? 0);
    return `${parse.words(mention)} is the ${field.name}; the ${rival.name} is ${actual}.`;
  });
}
