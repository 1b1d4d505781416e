import { type BoundClaim, cellText, fieldOf, rowName, rowsOf } from "../../binding/records/claim.js";
import type { Mention } from "../../binding/records/mention.js";
import { unitFits } from "../../binding/records/value-match.js";
import type { Field } from "../../evidence/relation.js";
import { dateOf } from "../../values/compare.js";
import type { Token } from "../../values/token.js";

const TIE = 0.012;
/** Words point across tables, and between text columns, more loosely than between the numbers of one row. */
const CLEAR_LEAD = 0.35;

const scoreOf = (mention: Mention, field: Field): number => mention.scores?.get(field) ?? 0;

function shapeOf(field: Field, row: number): string {
  const { tokens } = field.read(row);
  if (tokens.some((token) => token.kind === "link")) return "link";
  if (tokens.some((token) => token.kind === "id")) return "id";
  const words = tokens.filter((token) => token.isContent && token.word);
  return words.every((token) => token.capital) ? (words.length > 1 ? "name" : "word") : "phrase";
}

/** Whether the rival column holds the kind of thing that was stated, so that it could have been meant. */
function couldHold(
  { parse }: BoundClaim,
  mention: Mention,
  field: Field,
  row: number,
  rival: Field,
  rivalRow: number,
): boolean {
  const { token } = mention;
  const filled =
    rival.raw(rivalRow) == null ? rival.relation.allRows.find((other) => rival.raw(other) != null) : rivalRow;
  if (filled === undefined) return rival.ownTerms.some((term) => field.ownTerms.some((own) => own.word === term.word));
  if (mention.kind === "text") return rival.kind === "text" && shapeOf(rival, filled) === shapeOf(field, row);
  if (token.time) return rival.read(filled).tokens.some((cell) => cell.time);
  if (field.kind === "date") return rival.kind === "date";
  const quantity = rival.quantity(filled);
  if (!quantity || !token.quantity || (rival.isCode && !field.isCode)) return false;
  return unitFits(token.quantity, quantity, rival, parse);
}

function holdsTheSame(mention: Mention, rival: Field, row: number, field: Field): boolean {
  if (rival.relation === field.relation && rival.raw(row) === field.raw(row)) return true;
  return mention.holders?.some((option) => option.field === rival && option.test(row)) ?? false;
}

/** With no word to choose, a bare number is not taken for an amount, nor an amount for a code. */
function isEquallyLikely(token: Token, field: Field, rival: Field, row: number): boolean {
  if (rival.raw(row) == null || field.isCode || rival.echoes) return false;
  if (!token.quantity || dateOf(token)) return token.date?.day !== undefined || token.time !== undefined;
  return (rival.quantity(row)?.unit === undefined) === (field.quantity(row)?.unit === undefined);
}

function checkMention(claim: BoundClaim, mention: Mention, siblings: readonly BoundClaim[]): void {
  const { parse } = claim;
  const field = fieldOf(claim, mention);
  const row = field && rowsOf(claim, field.relation)[0];
  if (!field || row === undefined || mention.negated) return;
  const own = scoreOf(mention, field);
  const isTaken = (rival: Field): boolean =>
    siblings.some((sibling) =>
      sibling.stated.some(
        (other) =>
          other !== mention &&
          fieldOf(sibling, other) === rival &&
          (other.scores ? scoreOf(other, rival) >= scoreOf(mention, rival) - TIE : other.kind !== "presence") &&
          (sibling === claim || own > 0),
      ),
    );
  const rivals =
    mention.kind === "value"
      ? new Set([...field.relation.fields, ...(mention.scores?.keys() ?? [])])
      : (mention.scores?.keys() ?? []);
  for (const rival of rivals) {
    const lead = scoreOf(mention, rival) - own;
    const isNeighbour = rival.relation === field.relation;
    if (rival === field || lead < (isNeighbour && mention.kind === "value" ? -TIE : CLEAR_LEAD)) continue;
    const rivalRow = isNeighbour ? row : (rowsOf(claim, rival.relation)[0] ?? 0);
    if (rival.relation.rows.length === 0 || !couldHold(claim, mention, field, row, rival, rivalRow)) continue;
    if (holdsTheSame(mention, rival, rivalRow, field) || isTaken(rival)) continue;
    const written = (): string => parse.words(mention);
    if (lead > TIE) {
      const actual = (): string => `${rival.name} is ${cellText(rival, rivalRow)}`;
      parse.report(
        "misattributed-value",
        mention,
        () => `${written()} is ${rowName(field.relation, row)}'s ${field.name}; its ${actual()}.`,
      );
      return;
    }
    if (isEquallyLikely(mention.token, field, rival, row)) {
      parse.report(
        "ambiguous-value",
        mention,
        () => `Nothing says whether ${written()} is meant as ${field.name} or as ${rival.name}.`,
      );
      return;
    }
  }
}

/** The right row but the wrong column: the words around a value fit another column better, or no better. */
export function checkColumns(claims: readonly BoundClaim[]): void {
  for (const [at, claim] of claims.entries()) {
    const siblings = claims.slice(Math.max(0, at - 2), at + 3);
    for (const mention of claim.frame.own) {
      const isOwner = claim.parse.key(mention.last + 1) === "'s";
      if (mention.kind === "value" || (mention.kind === "text" && !isOwner)) checkMention(claim, mention, siblings);
    }
  }
}
