import type { Field } from "../../evidence/relation.js";
import { best } from "../../lists.js";
import { wordSet } from "../../rulebook/grammar.js";
import { looksLikeVerb } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import { type Hit, MATCH } from "./label-index.js";
import { Tally } from "./label-scores.js";
import type { Mention, Option, Parse } from "./mention.js";
import { MONEY } from "./value-match.js";

/** A flag with one of these names is said just by naming what holds it: "has collision cover". */
const IMPLIED_FLAGS = wordSet("included enabled active covered present available enrolled applies");
export const SAYS_UNRECORDED = wordSet(
  "yet reading figure estimate empty null result record recorded listed available provided given shown set entered specified noted stated known unknown missing blank logged reported documented",
);

/** Whether the word at `at` is only the label of a value that stands beside it. */
export function labelsAValue(parse: Parse, at: number, unit: "phrase" | "clause"): boolean {
  const token = parse.tokens[at] as Token;
  const hits = parse.hits[at] ?? [];
  return parse.mentions.some(
    (mention) =>
      mention.kind !== "flag" &&
      mention.kind !== "presence" &&
      (mention.token[unit] === token[unit] ||
        (mention.token.phrase === token.phrase + 1 && parse.key(mention.first - 1) === "(")) &&
      mention.options.some(({ field }) => hits.some((hit) => hit.field === field)),
  );
}

/** Scores columns by the words around `at`: its phrase most, then its clause and its surroundings. */
export function scoresAround(parse: Parse, at: number): Map<Field, number> {
  const tally = new Tally();
  for (const index of parse.around(at, "clause")) {
    const token = parse.tokens[index] as Token;
    const weight =
      token.phrase === parse.tokens[at]?.phrase
        ? 1 - 0.02 * Math.abs(index - at)
        : index < at
          ? 0.4 - 0.004 * (at - index)
          : 0.2;
    if (token.isContent || token.role === "may" || token.role === "must") tally.add(parse.hits[index] ?? [], weight);
  }
  tally.addSurroundings(parse);
  return tally.scores();
}

function flagOption(field: Field, mention: () => Mention): Option {
  const test = (row: number): boolean =>
    field.read(row).kind === "boolean" && field.read(row).truth !== mention().negated;
  return { relation: field.relation, field, rows: undefined, test };
}

function saysFlag(parse: Parse, at: number, { field, term, match }: Hit): boolean {
  if (field?.kind !== "boolean" || field.echoes || term.weight < 0.9) return false;
  const isOwn = term.slot < 1000;
  const isImplied =
    field.ownTerms.some((own) => IMPLIED_FLAGS.has(own.word.key)) &&
    field.path.at(-2)?.toLowerCase().includes(term.word.key) === true;
  if (!isOwn && !isImplied && field.path.length > 1) return false;
  const said = parse
    .around(at, "phrase")
    .flatMap((index) => parse.hits[index] ?? [])
    .filter((hit) => hit.field === field);
  const isWhole = field.ownTerms.every((own) => own.weight < 0.5 || said.some((hit) => hit.term.slot === own.slot));
  const namesRows = (parse.hits[at] ?? []).some((hit) => !hit.field && hit.match >= MATCH.related);
  const isLoose = match < MATCH.related && parse.tokens[at]?.word?.list !== undefined;
  if (
    isLoose &&
    (!isWhole || field.path.length > 1) &&
    !said.some((hit) => hit.match >= MATCH.related && hit.term.weight > 0.5)
  )
    return false;
  if (labelsAValue(parse, at, "phrase"))
    return (
      isImplied ||
      (isWhole &&
        said.length > 1 &&
        !parse
          .around(at, "phrase")
          .every(
            (index) => !parse.hits[index]?.some((hit) => hit.field === field) || labelsAValue(parse, index, "phrase"),
          ))
    );
  if (isWhole || isImplied || !isOwn) return true;
  const namesOther = (parse.hits[at] ?? []).some(
    (hit) => hit.field && hit.field.kind !== "boolean" && hit.match >= match,
  );
  const isNoun =
    /^(?:article|possessive|)$/.test(parse.tokens[at - 1]?.role ?? "") &&
    parse.tokens[at - 1]?.key !== "a" &&
    !/ed$/.test(parse.key(at));
  const isCompletedLater = parse
    .around(at, "clause")
    .some(
      (index) =>
        index > at &&
        parse.tokens[index]?.phrase !== parse.tokens[at]?.phrase &&
        parse.hits[index]?.some((hit) => hit.field === field && hit.term.slot !== term.slot && hit.term.weight > 0.5),
    );
  if (
    isCompletedLater ||
    (isNoun && parse.around(at, "phrase").some((index) => index > at && parse.tokens[index]?.quantity))
  )
    return false;
  return !namesRows && (!namesOther || new Set(said.map((hit) => hit.term.slot)).size > 1);
}

/** Words that name a yes/no column assert it: "is flagged for fraud". */
export function findFlags(parse: Parse): void {
  const taken = [...parse.used];
  for (const [at, token] of parse.tokens.entries()) {
    if (parse.used[at] || !token.isContent || !token.word) continue;
    const said = (parse.hits[at] ?? []).filter((hit) => saysFlag(parse, at, hit));
    if (said.length === 0) continue;
    const scores = scoresAround(parse, at);
    const fields = best(new Set(said.map((hit) => hit.field as Field)), (field) => scores.get(field) ?? 0);
    const pointsHere = (index: number): Hit | undefined =>
      taken[index] || !parse.tokens[index]?.isContent
        ? undefined
        : parse.hits[index]?.find((hit) => hit.field === fields[0]);
    const indexes = parse.around(at, "phrase").filter((index) => pointsHere(index));
    const negated =
      (indexes.filter((index) => pointsHere(index)?.negated).length % 2 === 1) !==
      (fields[0]?.ownTerms.some((term) => term.word.role === "negator") ?? false);
    // Columns that the words cannot tell apart must all agree, unless they are in different tables.
    const alike = fields.every((field) => field.relation === fields[0]?.relation)
      ? fields.map((field) => [field])
      : [fields];
    for (const group of alike) {
      const mention: Mention = parse.add(
        "flag",
        indexes[0] ?? at,
        indexes.at(-1) ?? at,
        group.map((field) => flagOption(field, () => mention)),
      );
      mention.negated = negated;
    }
    const isOption = fields[0]?.ownTerms.some(
      ({ word }) => word.role === "may" || /^(?:allow|optional|eligible)/.test(word.key),
    );
    const duty = parse.around(at, "phrase").find((index) => parse.tokens[index]?.role === "must" && index < at);
    const isDuty = fields[0]?.terms.some(({ word }) => /^(?:requir|need|must|mandatory|req)/.test(word.key));
    const isExcused = duty !== undefined && !isDuty && parse.tokens[duty - 1]?.role === "negator";
    if (duty !== undefined && (isOption || isExcused))
      parse.report(
        "modal-mismatch",
        parse.tokens[duty] as Token,
        () => `${fields[0]?.name} does not say what is required.`,
      );
    for (const index of indexes) parse.used[index] = true;
  }
}

/** A null supports "no date" and "unassigned", but is never a false, a zero or a "never". */
function nullSupports(field: Field, denial: string): boolean {
  if (denial === "never" || field.kind === "boolean" || (field.kind === "number" && !field.isCode)) return false;
  if (
    field.ownTerms.some(({ word }) =>
      /^(?:result|status|outcome|finding|findings|match|check|screen|screening)$/.test(word.key),
    )
  )
    return false;
  const isEvent = field.ownTerms.some(({ word }) => /ed$|^(?:date|at|on|by|to)$/.test(word.key));
  return (
    field.kind !== "empty" ||
    (!field.unit && (isEvent || (denial !== "not" && denial !== "nothing" && !field.has(MONEY))))
  );
}

/** `denial` is the word that says the cell is empty; without one, the cell is said to be filled. */
function presenceOption(field: Field, denial?: string, aboutRecord = false): Option {
  const test = (row: number): boolean => {
    const { kind, truth, tokens } = field.read(row);
    if (kind === "null") return denial !== undefined && (aboutRecord || nullSupports(field, denial));
    const isNothing = !truth || tokens[0]?.key === "0" || (tokens.length === 1 && tokens[0]?.key === "none");
    return isNothing === (denial !== undefined);
  };
  return { relation: field.relation, field, rows: undefined, test };
}

export const namesColumn = (hit: Hit): boolean => hit.field !== undefined && hit.term.weight > 0.5;

/** "Has no closed date", "nothing was paid": the column that the words at `at` name is empty. */
export function addAbsence(parse: Parse, at: number, isAboutRecord = false): Mention | undefined {
  const scores = scoresAround(parse, at);
  const phrase = parse.around(at, "phrase");
  const aboutRecord =
    isAboutRecord ||
    phrase.some(
      (index) =>
        SAYS_UNRECORDED.has(parse.key(index)) &&
        (index !== at || /^(?:result|reading|figure|estimate)$/.test(parse.key(at))),
    );
  const named = (parse.hits[at] ?? []).filter(
    (hit) => namesColumn(hit) && (aboutRecord || hit.field?.kind !== "boolean"),
  );
  const fields = best(new Set(named.map((hit) => hit.field as Field)), (field) => scores.get(field) ?? 0);
  if (fields.length === 0) return undefined;
  const options = fields.map((field) =>
    presenceOption(
      field,
      parse.key(phrase.find((index) => parse.tokens[index]?.role === "negator") ?? at),
      aboutRecord,
    ),
  );
  // With `paid_amt` and `paid_dt` both named, no amount may be filled in even if the date is empty.
  const together = options.map((option) => ({
    ...option,
    test: (row: number) =>
      option.test(row) &&
      options.every(
        (other) => other.relation !== option.relation || other.test(row) || other.field?.read(row).kind === "null",
      ),
  }));
  const mention = parse.add("presence", at, at, together);
  mention.negated = true;
  for (const index of phrase)
    if (parse.hits[index]?.some((hit) => hit.field && fields.includes(hit.field)) && parse.tokens[index]?.isContent)
      parse.used[index] = true;
  return mention;
}

/** A column named with no value says that it is filled: "was closed" needs a closed date. */
export function findPresences(parse: Parse): void {
  for (const [at, token] of parse.tokens.entries()) {
    const hits = parse.hits[at] ?? [];
    if (parse.used[at] || !token.isContent || !hits.some(namesColumn)) continue;
    if (
      token.word?.negates &&
      hits.every((hit) => hit.negated || hit.match < MATCH.related) &&
      hits.some((hit) => hit.negated)
    ) {
      addAbsence(parse, at);
      continue;
    }
    const opening = parse.around(at, "phrase").filter((index) => index < at);
    const isAsserted =
      looksLikeVerb(parse.tokens, at) ||
      opening.some((index) => at - index <= 4 && /^(?:copula|auxiliary)$/.test(parse.tokens[index]?.role ?? ""));
    if (
      !isAsserted ||
      token.role ||
      labelsAValue(parse, at, "clause") ||
      !hits.some((hit) => hit.match >= (token.word?.list ? MATCH.same : MATCH.related))
    )
      continue;
    const fields = [...new Set(hits.filter(namesColumn).map((hit) => hit.field as Field))].filter(
      (field) => field.kind !== "boolean" && !field.echoes,
    );
    const aboutRecord =
      !token.key.endsWith("ed") && parse.tokens[at - 1]?.role === "article" && parse.key(at - 1) === "the";
    if (fields.length > 0 && !aboutRecord)
      parse.add(
        "presence",
        at,
        at,
        fields.map((field) => presenceOption(field)),
      );
  }
}
