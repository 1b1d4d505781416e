/** The evidence's words are accounted for too: what a cell or a column's name holds back must be said. */
import { saysLack } from "../claims/denials.js";
import type { Frame, Mention, Option } from "../claims/mention.js";
import type { Field } from "../evidence/relation.js";
import type { Span } from "../findings.js";
import type { CellCandidate } from "../places/cells.js";
import type { Token } from "../values/token.js";
import type { Ledger } from "./ledger.js";

/** An `estimated_delivery` is no delivery. */
export function checkQualifiers(field: Field, span: Span, ledger: Ledger): void {
  const { reading } = ledger;
  const unsaid = field.heading.qualifiers.find(
    (one) => !reading.says(one) && !reading.context.question?.says(one, true),
  );
  const word = field.heading.terms.find((term) => unsaid !== undefined && term.word?.qualifier === unsaid);
  if (word)
    ledger.doubt(
      "modal-mismatch",
      span,
      () => `This rests on ${field.name}, and the draft does not say "${word.key}".`,
    );
}

/** One who lists penicillin under `allergies` does not take it. */
export function checkAdverse(mention: Mention, place: CellCandidate, ledger: Ledger): void {
  const { field } = place;
  if (
    (field.heading.own.has("adverse") || field.heading.own.has("barring")) &&
    !place.naming?.bits &&
    !ledger.reading.clauseOf(mention.first).tokens.some((token) => saysLack(token) || token.is("denying")) &&
    !mention.first.lead?.is("versus")
  )
    ledger.doubt("misattributed-value", mention, () => `This is under ${field.name}, and the draft does not say so.`);
}

/** "A minus B" and "A divided by B" keep their order. `sideOf` places a draft's word before (-1) or after (1) the source's operator. */
function checkOperands(operator: string, sideOf: (token: Token) => number, span: Span, ledger: Ledger): void {
  const { tokens } = ledger.reading;
  const said = tokens.find((token) => token.is("operator")) ?? tokens.find((token) => token.key === operator);
  const isAcross = (token: Token, side: number): boolean =>
    sideOf(token) === -side && Math.sign(token.at - (said?.at ?? 0)) === side;
  if (said && [-1, 1].every((side) => tokens.some((token) => isAcross(token, side))))
    ledger.doubt("swapped-roles", span, () => `The evidence has the two sides of "${operator}" the other way round.`);
}

/** What a value's column is called must agree with what the draft says round the value. */
export function checkColumnWords(mention: Mention, { field, naming }: CellCandidate, ledger: Ledger): void {
  const { tokens, labels, mentions } = ledger.reading;
  const { first, kind } = mention;
  const { terms, bits } = field.heading;
  // "The 20:00 dose" only says which is meant, and a column's qualifier need be said only once.
  const isAttribute = kind === "date" && !first.lead && tokens[first.at + 1]?.isContent && !tokens[first.at + 1]?.verb;
  if (!isAttribute && !ledger.session.usedCells.has(field)) checkQualifiers(field, mention, ledger);
  const operator = terms.find(
    ({ key, word }) => word?.classes.has("operator") || (key === "to" && terms[0]?.key === "ratio"),
  );
  const slotOf = ({ at }: Token) =>
    labels[at]?.find(({ owner }) => owner.field === field && owner.term.bits)?.owner.term.slot;
  if (operator)
    checkOperands(
      operator.key,
      (token) => (slotOf(token) ? Math.sign((slotOf(token) ?? 0) - operator.slot) : 0),
      mention,
      ledger,
    );
  // "Was paid on" does not introduce a `loss_dt`, though the row's status is "paid".
  const verb = first.lead?.key === "on" && kind === "date" ? tokens[first.lead.at - 1] : undefined;
  const isOthers =
    verb?.verb &&
    mentions.some((other) => other.last === verb) &&
    labels[verb.at]?.some(({ owner }) => owner.term.bits);
  if (isOthers && bits && !naming?.bits)
    ledger.doubt("misattributed-value", mention, () => `${mention.text} is the row's ${field.name}.`);
}

/** The words of a name that belong to two different cells, as in "Dunmore Freight". */
export function checkStitching(mention: Mention, ledger: Ledger): void {
  const isPiece = ({ tokens, options }: Mention): boolean =>
    tokens.every(({ capital }) => capital) &&
    options.every(({ said = [], entry }) => entry?.words.some((word) => word.capital && !said.includes(word)));
  const next = ledger.reading.mentions.find(({ first, kind }) => first.at === mention.last.at + 1 && kind === "name");
  const isOfOneCell = next?.options.some(({ entry }) => mention.options.some((option) => option.entry === entry));
  if (next && !isOfOneCell && isPiece(mention) && isPiece(next))
    ledger.doubt("stitched-name", mention, () => `No cell has "${mention.text} ${next.text}".`);
}

/** "Tom Hale has a GPA of 3.1", where Tom Hale is the row's tutor, and its student comes before him. */
function isBystander({ first, last }: Mention, { field, rows }: Option, frame: Frame, { reading }: Ledger): boolean {
  const row = rows[0] as number;
  const isAgent = reading.clauseOf(first).subject.at(-1) === last || first.lead?.key === "by";
  const shape = field.shape(row);
  const isSaid = (other: Field): boolean =>
    [...reading.labels, ...(reading.context.question?.labels ?? [])].some((hits) =>
      hits.some(({ owner }) => owner.field === other && !owner.term.isGeneric),
    );
  const isPassedOver = (other: Field): boolean =>
    other.index < field.index &&
    other.kind === "text" &&
    other.shape(row) === shape &&
    other.heading.all.has("party") &&
    !frame.mentions.some((one) => one.isIn(other));
  return (
    isAgent &&
    (shape === "title" || first.lead?.key === "by") &&
    field.relation.fields.some(isPassedOver) &&
    !isSaid(field)
  );
}

/** A part of a text cell must keep what governs it there: "approval" is not "pending approval". */
export function checkCellWords(mention: Mention, option: Option, frame: Frame, ledger: Ledger): void {
  const { entry, said = [] } = option;
  const { reading } = ledger;
  const isSaid = (word: Token): boolean =>
    said.includes(word) || reading.tokens.some((token) => token.term === word.term);
  const governs = (word: Token): boolean =>
    said.some(({ phrase, at }) => phrase === word.phrase && (at > word.at || !entry?.isProse));
  const dropped = entry?.words.find(
    (word) =>
      governs(word) &&
      !isSaid(word) &&
      ((word.word?.qualifier !== undefined && !reading.says(word.word.qualifier)) ||
        (word.is("denying") && !word.capital && !mention.first.negator) ||
        (word.quantity?.unit === "times" &&
          word.key !== "1" &&
          said.some((other) => other.is("periodic") || other.is("period")))),
  );
  const isFilling =
    mention.first.lead && reading.labels[mention.first.lead.at - 1]?.some(({ owner }) => owner.field === option.field);
  if (dropped && (!mention.isLoose || dropped.isValue || isFilling))
    ledger.doubt("modal-mismatch", mention, () => `The cell also says "${dropped.text}".`);
  const modal = entry?.cell.tokens.find(({ role, phrase }) => role === "may" && phrase === said[0]?.phrase);
  if (modal && said.length > 1 && !reading.tokens.some((token) => token.role === "may" || token.is("permitting")))
    ledger.doubt("modal-mismatch", mention, () => `The cell also says "${modal.text}".`);
  const negator = said.find((word) => word.negator)?.negator;
  const denies = (token: Token): boolean =>
    token.phrase >= mention.first.phrase &&
    token.phrase <= mention.last.phrase &&
    (token.role === "negator" || token.is("denying"));
  if (negator && !mention.first.negator && !reading.tokens.some(denies) && !mention.isLoose)
    ledger.doubt("polarity-mismatch", mention, () => `The cell has "${negator.text}" before these words.`);
  const operator = entry?.cell.tokens.find(
    (word) => word.is("operator") || (word.key === "/" && mention.first.isValue),
  );
  const sideOf = ({ key }: Token): number =>
    Math.sign((entry?.words.find((word) => word.key === key)?.at ?? Number.NaN) - (operator?.at ?? 0));
  if (operator) checkOperands(operator.key, sideOf, mention, ledger);
  if (isBystander(mention, option, frame, ledger))
    ledger.doubt(
      "swapped-roles",
      mention,
      () => `${mention.text} is the row's ${option.field.name}, and the draft does not say so.`,
    );
}
