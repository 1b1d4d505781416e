import { isOwnTerm, WEIGHT } from "../../evidence/label.js";
import type { Field } from "../../evidence/relation.js";
import { best } from "../../lists.js";
import { wordSet } from "../../rulebook/grammar.js";
import { type Hit, isTelling, MATCH } from "./label-index.js";
import { isLabelModal, LabelScores } from "./label-scores.js";
import { type Mention, optionOn, type Parse } from "./mention.js";

/** A flag with one of these names is said just by naming what holds it: "has collision cover". */
const IMPLIED_FLAGS = wordSet("included enabled active covered present available enrolled applies");
const NAMES_AN_OPTION = /^(?:allow|optional|eligible)/;
const NAMES_A_DUTY = /^(?:req|need|must|mandatory)/;

/** What a word counts for by where it stands in the clause, and what it loses with each token of distance. */
const NEARNESS = { inPhrase: 1, inPhraseDecay: 0.02, earlier: 0.4, earlierDecay: 0.004, later: 0.2 } as const;

/** Whether the word at `at` is only the label of a value that stands beside it. */
export function labelsAValue(parse: Parse, at: number, unit: "phrase" | "clause"): boolean {
  const label = parse.token(at);
  return parse.mentions.some(({ kind, token, first, options }) => {
    if (kind === "flag" || kind === "presence") return false;
    const isBracketedAfter = token.phrase === label.phrase + 1 && parse.key(first - 1) === "(";
    return (token[unit] === label[unit] || isBracketedAfter) && options.some(({ field }) => parse.pointsTo(at, field));
  });
}

function nearness(parse: Parse, at: number, index: number): number {
  const distance = Math.abs(index - at);
  if (parse.token(index).phrase === parse.token(at).phrase)
    return NEARNESS.inPhrase - NEARNESS.inPhraseDecay * distance;
  return index < at ? NEARNESS.earlier - NEARNESS.earlierDecay * distance : NEARNESS.later;
}

/** Scores columns by the words around `at`: its phrase most, then its clause and its surroundings. */
export function scoresAround(parse: Parse, at: number): Map<Field, number> {
  const scores = new LabelScores();
  for (const index of parse.around(at, "clause")) {
    const token = parse.token(index);
    if (token.isContent || isLabelModal(token)) scores.add(parse.hitsAt(index), nearness(parse, at, index));
  }
  scores.addSurroundings(parse);
  return scores.totals();
}

/** Of the columns that these hits point to, those that the words around `at` fit best. */
export function bestColumns(parse: Parse, at: number, hits: readonly Hit[]): Field[] {
  if (hits.length === 0) return [];
  const scores = scoresAround(parse, at);
  return best(new Set(hits.map((hit) => hit.field as Field)), (field) => scores.get(field) ?? 0);
}

/** "Collision" says `collision.included`. */
function impliesFlag({ term }: Hit, field: Field): boolean {
  return field.isCalled(IMPLIED_FLAGS) && field.path.at(-2)?.toLowerCase().includes(term.word.key) === true;
}

/** "The approval 7", as opposed to "was approved". */
function isNounBeforeNumber(parse: Parse, at: number): boolean {
  const before = parse.role(at - 1);
  if (before !== undefined && before !== "article" && before !== "possessive") return false;
  if (parse.key(at - 1) === "a" || parse.key(at).endsWith("ed")) return false;
  return parse.after(at, "phrase").some((index) => parse.isNumber(index));
}

/** A later phrase has the rest of the column's name, and will say the flag. */
function isCompletedLater(parse: Parse, at: number, { field, term }: Hit): boolean {
  const { phrase } = parse.token(at);
  const isRest = (hit: Hit): boolean => hit.field === field && hit.term.slot !== term.slot && isTelling(hit);
  return parse
    .after(at, "clause")
    .some((index) => parse.token(index).phrase !== phrase && parse.hitsAt(index).some(isRest));
}

/** Part of a flag's name says the flag only if the word has nothing else to stand for. */
function partSaysFlag(parse: Parse, at: number, hit: Hit, said: readonly Hit[]): boolean {
  if (isCompletedLater(parse, at, hit) || isNounBeforeNumber(parse, at)) return false;
  if (parse.pointsToRows(at, MATCH.related)) return false;
  const namesOther = parse
    .hitsAt(at)
    .some(({ field, match }) => field && field.kind !== "boolean" && match >= hit.match);
  return !namesOther || new Set(said.map(({ term }) => term.slot)).size > 1;
}

function saysFlag(parse: Parse, at: number, hit: Hit): boolean {
  const { field, term, match } = hit;
  if (field?.kind !== "boolean" || field.echoes || term.weight < WEIGHT.essential) return false;
  const isImplied = impliesFlag(hit, field);
  const isNested = field.path.length > 1;
  if (isNested && !isOwnTerm(term) && !isImplied) return false;

  const phrase = parse.around(at, "phrase");
  const said = phrase.flatMap((index) => parse.hitsAt(index)).filter((other) => other.field === field);
  const isWhole = field.ownTerms.every(
    ({ weight, slot }) => weight < WEIGHT.telling || said.some((other) => other.term.slot === slot),
  );
  const isLoose = match < MATCH.related && parse.isCommonWord(at);
  const isBackedUp = (isWhole && !isNested) || said.some((other) => other.match >= MATCH.related && isTelling(other));
  if (isLoose && !isBackedUp) return false;
  if (isImplied) return true;

  if (!labelsAValue(parse, at, "phrase")) return isWhole || !isOwnTerm(term) || partSaysFlag(parse, at, hit, said);
  const isFlagsAlone = (index: number): boolean =>
    parse.pointsTo(index, field) && !labelsAValue(parse, index, "phrase");
  return isWhole && said.length > 1 && phrase.some(isFlagsAlone);
}

/** "Unverified" denies `verified`, and "verified" denies `not_verified`. */
function isOpposite(parse: Parse, indexes: readonly number[], field: Field): boolean {
  const opposites = indexes.filter((index) => parse.hitsAt(index).find((hit) => hit.field === field)?.negated);
  return (opposites.length % 2 === 1) !== field.ownTerms.some(({ word }) => word.role === "negator");
}

function addFlag(parse: Parse, first: number, last: number, fields: readonly Field[]): Mention {
  // A later "not" flips the mention, so its tests ask it afresh each time.
  const holds = (field: Field, row: number): boolean => {
    const { kind, truth } = field.read(row);
    return kind === "boolean" && truth !== mention.negated;
  };
  const options = fields.map((field) => optionOn(field, (row) => holds(field, row)));
  const mention = parse.add("flag", first, last, options);
  return mention;
}

/** "Must renew" overstates `may_renew`, and "need not sign" is not what `signed` says. */
function checkDuty(parse: Parse, at: number, field: Field): void {
  const duty = parse.before(at, "phrase").find((index) => parse.role(index) === "must");
  if (duty === undefined) return;
  const isOption = field.ownTerms.some(({ word }) => word.role === "may" || NAMES_AN_OPTION.test(word.key));
  const isExcused = parse.role(duty - 1) === "negator" && !field.terms.some(({ word }) => NAMES_A_DUTY.test(word.key));
  if (isOption || isExcused)
    parse.report("modal-mismatch", parse.token(duty), () => `${field.name} does not say what is required.`);
}

function readFlag(parse: Parse, at: number, taken: readonly boolean[]): void {
  const said = parse.hitsAt(at).filter((hit) => saysFlag(parse, at, hit));
  const fields = bestColumns(parse, at, said);
  const [field] = fields;
  if (!field) return;
  const indexes = parse
    .around(at, "phrase")
    .filter((index) => !taken[index] && parse.isContent(index) && parse.pointsTo(index, field));
  const negated = isOpposite(parse, indexes, field);
  // Columns that the words cannot tell apart must all agree, unless they are in different tables.
  const groups = fields.every(({ relation }) => relation === field.relation) ? fields.map((one) => [one]) : [fields];
  for (const group of groups) addFlag(parse, indexes[0] ?? at, indexes.at(-1) ?? at, group).negated = negated;
  checkDuty(parse, at, field);
  for (const index of indexes) parse.used[index] = true;
}

/** Words that name a yes/no column assert it: "is flagged for fraud". */
export function findFlags(parse: Parse): void {
  const taken = [...parse.used];
  for (let at = 0; at < parse.tokens.length; at++) {
    if (!parse.used[at] && parse.hasHits(at) && parse.isContent(at) && parse.token(at).word) readFlag(parse, at, taken);
  }
}
