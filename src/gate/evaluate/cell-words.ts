/** The evidence's words are accounted for too: what a cell or a column's name holds back must be said. */
import type { Frame, Mention, Option } from "../claims/mention.js";
import type { Field } from "../evidence/relation.js";
import type { Span } from "../findings.js";
import type { Token } from "../values/token.js";
import type { Ledger } from "./ledger.js";

/** An `estimated_delivery` is no delivery. */
export function checkQualifiers(field: Field, span: Span, ledger: Ledger): void {
  const { reading } = ledger;
  const unsaid = field.heading.qualifiers.find(
    (qualifier) => !reading.says(qualifier) && !reading.context.question?.says(qualifier, true),
  );
  const word = field.heading.terms.find((term) => unsaid !== undefined && term.word?.qualifier === unsaid);
  if (word)
    ledger.doubt(
      "modal-mismatch",
      span,
      () => `This rests on ${field.name}, and the draft does not say "${word.key}".`,
    );
}

/** The words of a name that belong to two different cells, as in "Dunmore Freight". */
function isStitched(mention: Mention, { entry, said }: Option, { reading }: Ledger): boolean {
  const { tokens, mentions } = reading;
  if (!mention.tokens.every(({ capital }) => capital) || !entry?.words.some(({ capital }) => capital)) return false;
  const next = tokens[mention.last.at + 1];
  const other = next?.capital ? mentions.find(({ first, kind }) => first === next && kind === "name") : undefined;
  const isPartial = ({ options }: Mention): boolean =>
    options.every((option) => (option.said?.length ?? 0) < (option.entry?.words.length ?? 0));
  return (
    other !== undefined &&
    said !== undefined &&
    isPartial(other) &&
    other.options.every(({ field }) => field.relation !== entry.field.relation || field === entry.field) &&
    other.options.every((option) => option.entry?.words.every(({ capital, word }) => capital || !word))
  );
}

/** "Tom Hale has a GPA of 3.1", where Tom Hale is the row's tutor and not its student. */
function isBystander(mention: Mention, { field }: Option, frame: Frame, { reading }: Ledger): boolean {
  const { finite, subject, predicate } = reading.clauseOf(mention.first);
  if (!mention.first.capital || subject.at(-1) !== mention.last || finite?.role === undefined || predicate?.isContent)
    return false;
  const isFullName = (text: unknown): boolean => /^\p{Lu}[\p{Ll}.]+(?: \p{Lu}[\p{L}.'-]+)+$/u.test(String(text));
  const isPerson = ({ heading }: Field): boolean => heading.own.has("party") || heading.bits === 0;
  const owner = field.relation.fields.find(
    (other) => other.kind === "text" && !other.echoes && isFullName(other.raw(0)) && isPerson(other),
  );
  const isSaid = (other: Field): boolean =>
    reading.labels.some((hits) => hits.some((hit) => hit.owner.field === other && hit.owner.term.part !== "generic")) ||
    frame.mentions.some((one) => one !== mention && one.options.some((option) => option.field === other));
  return (
    owner !== undefined &&
    owner !== field &&
    owner.isUnique &&
    isFullName(field.raw(0)) &&
    !isSaid(field) &&
    !isSaid(owner) &&
    owner.path.length === 1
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
        (word.is("denying") && !word.capital && !mention.first.negator)),
  );
  if (dropped && !mention.isLoose)
    ledger.doubt("modal-mismatch", mention, () => `The cell also says "${dropped.text}".`);
  const modal = entry?.cell.tokens.find(({ role, phrase }) => role === "may" && phrase === said[0]?.phrase);
  if (modal && said.length > 1 && !reading.tokens.some((token) => token.role === "may" || token.is("permitting")))
    ledger.doubt("modal-mismatch", mention, () => `The cell also says "${modal.text}".`);
  const negator = said.find((word) => word.negator)?.negator;
  if (negator && !mention.tokens.some((token) => token.negator ?? token.role === "negator") && !mention.isLoose)
    ledger.doubt("polarity-mismatch", mention, () => `The cell has "${negator.text}" before these words.`);
  if (isStitched(mention, option, ledger))
    ledger.doubt("stitched-name", mention, () => `No cell has "${mention.text}" with the name after it.`);
  if (isBystander(mention, option, frame, ledger))
    ledger.doubt(
      "swapped-roles",
      mention,
      () => `${mention.text} is the row's ${option.field.name}, and the draft does not say so.`,
    );
}
