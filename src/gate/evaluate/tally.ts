/** All, most or only these of the rows fit, or as many as the draft goes on to name. */
import type { TallyClaim } from "../claims/claim.js";
import { type Frame, intersect, type Mention, selectRows, union } from "../claims/mention.js";
import type { Reading } from "../claims/reading.js";
import { truthOf } from "../claims/states.js";
import type { Relation } from "../evidence/relation.js";
import { type CountCandidate, isSetState, rowsFitting } from "../places/counts.js";
import type { Token } from "../values/token.js";
import type { Ledger } from "./ledger.js";
import { compareCells } from "./measure.js";
import { checkNone } from "./none.js";
import { type Cell, cellsAbout } from "./status.js";

/** How many statements away a row may be named, and still be one of "these". */
const REACH = 50;

const isTest = (mention: Mention): boolean => mention.binds || mention.denial !== undefined || isSetState(mention);

/** The lists of which some mentions say something. */
const listsOf = (mentions: readonly Mention[]): Relation[] =>
  [...new Set(mentions.flatMap(({ options }) => options.map(({ field }) => field.relation)))].filter(
    ({ rows }) => rows.length > 1,
  );

/** The rows that some frames each single out. */
const rowsNamed = (frames: readonly Frame[], relation: Relation, { facts }: Reading): readonly number[] =>
  union([
    [],
    ...frames.map(({ mentions }) => selectRows(relation, mentions, facts.joins)).filter(({ length }) => length === 1),
  ]);

/** The rows that the sentence, or else the list or sentence before it, has named. */
function namedBefore(word: Token, relation: Relation, reading: Reading): readonly number[] {
  const own = rowsNamed(reading.frames.slice(0, word.phrase + 1).flat(), relation, reading);
  let rows: readonly number[] = [];
  for (
    let [earlier, steps] = [reading.context.previous, 0];
    earlier && steps < REACH;
    earlier = earlier.context.previous, steps++
  ) {
    rows = union([rows, rowsNamed(earlier.frames.flat(), relation, reading)]);
    if (earlier.statement.block.kind === "line" && rows.length > 1) break;
  }
  return own.length > 1 ? own : rows;
}

/** "Of those shown" speaks only of the rows at hand. */
export const isCutOff = ({ envelope }: Relation, word: Token, reading: Reading): boolean =>
  !envelope.complete && !reading.clauseOf(word).tokens.some((token) => token.is("at-hand"));

export const reportCutOff = ({ item }: Relation, word: Token, ledger: Ledger): void =>
  ledger.doubt("incomplete-result", word, () => `${item.id} is cut off, so it cannot prove "${word.text}".`);

/** Undefined if "all" is about rows. Otherwise, whether a cell bears it out. */
function isWhole(word: Token, { reading, cells }: Ledger): boolean | undefined {
  const next = reading.tokens[word.at + 1];
  const figures = cellsAbout(word, reading).filter(({ field }) => field.kind === "number" && !field.isCode);
  const whole = cells.find(
    ({ token, field }) => field.kind === "number" && token.at > word.at && token.group === word.group,
  );
  // "Has used all 16 hours": another of the row's figures is the same, or there is no other but nil.
  if (
    whole &&
    word.key === "all" &&
    Number(whole.token.key) !== whole.field.relation.rows.length &&
    whole.token.at <= word.at + 3
  ) {
    const [field, row] = [whole.field, whole.rows[0] as number];
    const others = field.relation.fields.filter((other) => other !== field && !other.isCode);
    const rest = others.filter(
      (other) =>
        other.kind === "number" && other.unit === field.unit && !other.isSum && other.path.at(-2) === field.path.at(-2),
    );
    return (
      others.some((other) => compareCells(other, row, field, row) === 0) || rest.every((other) => !truthOf(other, row))
    );
  }
  if (word.at <= (reading.clauseOf(word).finite?.at ?? word.at) + 1 && !reading.tokens[word.at - 1]?.quantity?.unit)
    return undefined;
  // After the verb, "every day" covers what no rows list, unless the row is at 100% or the days are compared.
  const coversNoun = next?.word && next.isContent && !next.verb && word.key !== "each" && word.key !== "both";
  const isFull = ({ field, row }: Cell): boolean => field.unit === "%" && field.quantity(row)?.amount === "100";
  const isCompared = reading.claims.some((claim) => claim.kind === "comparison" && claim.word.clause === word.clause);
  return (
    !coversNoun ||
    reading.statement.leads ||
    isCompared ||
    figures.some(isFull) ||
    cells.some(({ token }) => token === next)
  );
}

function checkAll({ word, quantity }: TallyClaim, ledger: Ledger): void {
  const { reading } = ledger;
  const whole = isWhole(word, ledger);
  if (whole === false) ledger.doubt("false-tally", word, () => `No cell or rows bear out "${word.text}".`);
  const { finite } = reading.clauseOf(word);
  const mentions = [...reading.mentionsIn(word.clause), ...reading.filters].filter(
    (mention) => isTest(mention) && mention.first.phrase <= Math.max(word.phrase, finite?.phrase ?? 0),
  );
  const about = mentions.filter(({ last }) => last.at < Math.max(word.at, finite?.at ?? 0));
  const said = mentions.filter((mention) => !about.includes(mention));
  // "Alder and Birch are both open" and "both Alder and Birch" have named their rows.
  if (
    whole !== undefined ||
    about.some(({ first }) =>
      first.at < word.at ? first.capital || word.key === "both" : first.capital && word.key === "both",
    )
  )
    return;
  const next = reading.tokens[word.at + 1];
  const isDenied = reading.tokens[word.at - 1]?.key === "not";
  const size = word.key === "both" ? 2 : next?.quantity ? Number(next.key) : undefined;
  const lists = reading.facts.relations.filter(({ rows }) => rows.length > 1);
  // "These are all the wires" says nothing of them but that none is left out.
  if (
    word.key === "all" &&
    lists.length > 0 &&
    listsOf(said).length === 0 &&
    lists.every((list) => isCutOff(list, word, reading) || (!list.envelope.complete && word.at > (finite?.at ?? 0)))
  )
    reportCutOff(lists[0] as Relation, word, ledger);
  for (const relation of listsOf(said)) {
    const named = namedBefore(word, relation, reading);
    const isOthers = reading.clauseOf(word).tokens.some(({ role }) => role === "other");
    const every = rowsFitting(relation, [...reading.scope, ...about], reading).filter(
      (row) => !isOthers || !named.includes(row),
    );
    const isNamed =
      size === undefined
        ? named.length > 1 && !next?.isContent && !isOthers
        : named.length === size && every.length !== size;
    const rows = isNamed ? named : every;
    const fitting = rowsFitting(relation, said, reading);
    const count = intersect(rows, fitting).length;
    const holds =
      quantity === "most" ? count * 2 > rows.length : count >= (size ?? rows.length) || size === fitting.length;
    if (!isNamed && size !== rows.length && isCutOff(relation, word, reading)) reportCutOff(relation, word, ledger);
    else if (holds === isDenied) ledger.doubt("false-tally", word, () => `${count} of ${rows.length} rows fit.`);
  }
}

function checkOnly({ word }: TallyClaim, ledger: Ledger): void {
  const { reading } = ledger;
  const { index, finite, tokens } = reading.clauseOf(word);
  const { link, tokens: [opening] = [] } = reading.statement.clauses[index + 1] ?? {};
  const relative = link === "relative" && opening?.key !== "," ? reading.mentionsIn(index + 1) : [];
  const verb = finite ?? word;
  // In "only Alder is open" the subject is the exception, and in "the only open one is Alder" the predicate.
  const isDescribed = ["article", "speaker"].includes(reading.tokens[word.at - 1]?.role ?? "");
  const isException = ({ first }: Mention): boolean =>
    word.at < verb.at ? isDescribed === first.at >= verb.at : isDescribed === first.at < word.at;
  const own = [...reading.mentionsIn(index), ...reading.filters].filter(
    (mention) => !isException(mention) && [word.phrase, verb.phrase].includes(mention.first.phrase),
  );
  const said = [...own, ...relative].filter(isTest);
  const frames = [...new Set(reading.frames.slice(word.at > verb.at ? tokens[0]?.phrase : word.phrase).flat())];
  // "The only other donor" says how many rows there are.
  const isOther = reading.tokens[word.at + 1]?.role === "other";
  for (const relation of listsOf(isOther ? reading.mentions : said)) {
    const fitting = rowsFitting(relation, [...reading.scope, ...said], reading);
    const named = union([[], ...frames.map((frame) => selectRows(relation, frame.mentions, reading.facts.joins))]);
    const hasMore =
      intersect(fitting, named).length < fitting.length || (isDescribed && fitting.length > frames.length);
    if (!relation.envelope.complete) reportCutOff(relation, word, ledger);
    else if (hasMore && !isOther && !reading.tokens[word.at + 1]?.quantity)
      ledger.doubt("false-tally", word, () => `${fitting.length} rows fit.`);
  }
}

/** How many rows each stretch of the draft has named, from a phrase on to the end of its list or of the draft. */
function countsFrom(
  first: Ledger,
  phrase: number,
  relation: Relation,
  isInList: (next: Reading | undefined) => boolean,
): number[] {
  let rows = rowsNamed(first.reading.frames.slice(phrase).flat(), relation, first.reading);
  const counts = [rows.length];
  for (let { next } = first; next && counts.length < REACH && isInList(next.reading); next = next.next) {
    rows = union([rows, rowsNamed(next.reading.frames.flat(), relation, next.reading)]);
    counts.push(rows.length);
  }
  return counts;
}

function isListed(word: Token, { relation, isPage }: CountCandidate, ledger: Ledger): boolean {
  const { reading } = ledger;
  const stated = Number(word.key);
  const openingOf = (one: Ledger): Ledger => (one.previous ? openingOf(one.previous) : one);
  if (isPage) return countsFrom(openingOf(ledger), 0, relation, () => true).at(-1) === stated;
  const isUnder = (other: Reading | undefined): boolean =>
    other === reading || (!!other && isUnder(other.context.parent));
  if (reading.statement.leads) return countsFrom(ledger, word.phrase, relation, isUnder).at(-1) === stated;
  const counts = countsFrom(ledger, word.phrase, relation, () => true);
  return counts[0] === 0 ? counts.includes(stated) : counts[0] === stated;
}

/** Where the gate cannot read what is counted, the count must be of the rows that the draft names. */
export function checkListed(place: CountCandidate, word: Token, ledger: Ledger): void {
  const { count, relation, isUnfiltered } = place;
  const { content, finite } = ledger.reading.clauseOf(word);
  // "You have two accounts" says nothing more of them, so it counts them all.
  const isPlain = finite && finite.at < word.at && content.filter(({ at }) => at > finite.at).length === 2;
  if (
    isUnfiltered &&
    !isPlain &&
    !place.signals.includes("count in total") &&
    Number(word.key) < relation.rows.length &&
    isListed(word, place, ledger)
  )
    return;
  if (count === undefined) reportCutOff(relation, word, ledger);
  else
    ledger.doubt("false-tally", word, () => `As the gate reads it, ${count} of the rows of ${relation.item.id} fit.`);
}

export function evaluateTally(claim: TallyClaim, ledger: Ledger): void {
  ledger.account([claim.word]);
  if (claim.quantity === "none") checkNone(claim.word, ledger);
  else if (claim.quantity === "only") checkOnly(claim, ledger);
  else checkAll(claim, ledger);
}
