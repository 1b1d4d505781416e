import { type BoundClaim, cellText, fieldOf, rowName, rowsOf } from "../../binding/records/claim.js";
import type { Hit } from "../../binding/records/label-index.js";
import type { Mention } from "../../binding/records/mention.js";
import { countedWords } from "../../binding/records/tally-mentions.js";
import { MONEY, unitFits } from "../../binding/records/value-match.js";
import { CALCULATION } from "../../evidence/cell-index.js";
import type { Term } from "../../evidence/label.js";
import type { Field } from "../../evidence/relation.js";
import { VERBAL_ROLES, wordSet } from "../../rulebook/grammar.js";
import { yearOf } from "../../values/compare.js";
import { looksLikeVerb } from "../../values/sentences.js";
import { isCurrency } from "../../values/units.js";

const TIE = 0.012;
/** A score this high comes from a word of the value's own, not from one that the sentence shares. */
const LABELLED = 0.35;
/** A column with one of these in its name is not what is meant unless the draft says so. */
const SPECIAL = wordSet(
  "min minimum max maximum low high mid previous prior original was average median target budget goal quota plan planned reference " +
    "capacity spec limit threshold next list baseline expiring reorder required estimate estimated forecast created updated last ytd",
);

const STARTS = wordSet("min minimum low from start earliest begin lower open prior previous was");
const ENDS = wordSet("max maximum high to end latest until upper close");
const COMPUTED = wordSet("average avg mean median rounded difference combined grand ratio minus");
const MEDIAN = wordSet("median");
const COUNTING = wordSet("count quantity number total units hand stock");
const TOTAL = wordSet("total");

/** A bound value and the cell that it was bound to. */
interface Placed {
  readonly claim: BoundClaim;
  readonly mention: Mention;
  readonly field: Field;
  readonly row: number;
}

const scoreOf = ({ mention }: Placed, field: Field): number => mention.scores?.get(field) ?? 0;

/** "Run 5", "ending in 4471", "a score of 7": the word before a bare number says which column it is from. */
function isNamedBefore({ claim: { parse }, mention: { first, token }, field }: Placed, rival: Field): boolean {
  const isLinked =
    /^(?:of|at|is|was|:|#|number)$/.test(parse.key(first - 1)) || (parse.key(first - 1) === "in" && !yearOf(token));
  const words = isLinked ? [first - 2, first - 3, first - 4] : [first - 1];
  const names = (column: Field): boolean =>
    words.some((at) =>
      parse.hits[at]?.some((hit) => hit.field === column && hit.match >= 0.9 && hit.term.weight > 0.5),
    );
  return (
    !token.quantity?.unit &&
    names(rival) &&
    !names(field) &&
    (isLinked || (rival.isCode && !looksLikeVerb(parse.tokens, first - 1)) || rival.values.length > 0)
  );
}

/** Whether the rival column holds the kind of thing that was stated, so that it could have been meant. */
function couldHold(placed: Placed, rival: Field, rivalRow: number): boolean {
  const { claim, field } = placed;
  const { token } = placed.mention;
  const filled =
    rival.raw(rivalRow) == null ? rival.relation.allRows.find((other) => rival.raw(other) != null) : rivalRow;
  if (filled === undefined)
    return (
      (scoreOf(placed, rival) > 0.7 &&
        scoreOf(placed, field) < LABELLED &&
        (field.kind === "date") === /ed|date|_at|_on/.test(rival.name)) ||
      rival.ownTerms.some((term) => field.ownTerms.some((own) => own.word === term.word))
    );
  if (token.time) return rival.read(filled).tokens.some((cell) => cell.time);
  if (field.kind === "date" && !(token.quantity && isNamedBefore(placed, rival))) return rival.kind === "date";
  const quantity = rival.quantity(filled);
  const isPlainlyCode =
    field.isCode &&
    (yearOf(token) !== undefined || token.quantity?.ordinal || /^\d{5,}$/.test(token.text)) &&
    !isNamedBefore(placed, rival);
  if (!quantity || !token.quantity || (rival.isCode ? !field.isCode && !isNamedBefore(placed, rival) : isPlainlyCode))
    return false;
  const isMoneyByDefault = isCurrency(quantity.unit) && !rival.unit && !rival.has(MONEY) && field.has(MONEY);
  return !isMoneyByDefault && unitFits(token.quantity, quantity, rival, claim.parse);
}

function holdsTheSame({ mention, field }: Placed, rival: Field, row: number): boolean {
  if (rival.relation === field.relation && rival.raw(row) === field.raw(row)) return true;
  return mention.holders?.some((option) => option.field === rival && option.test(row)) ?? false;
}

function tellingWords({ ownTerms, unit }: Field): number {
  const telling = ownTerms.filter(
    ({ weight, word }) =>
      weight > 0.5 && word.key !== unit?.toLowerCase() && !/^(?:pct|percent|usd|total)$/.test(word.key),
  );
  return new Set(telling.map(({ slot }) => slot % 100)).size;
}

/** "From 3 to 5" and "between 3 and 5" say which is the low end and which the high. */
function isEndOfRange({ claim: { parse }, mention: { first }, field }: Placed): boolean {
  const isLinked = (at: number): boolean =>
    /^(?:to|through|until|-|–)$/.test(parse.key(at)) || (parse.key(at) === "and" && parse.key(at - 2) === "between");
  const isStart = isLinked(first + 1) && parse.tokens[first + 2]?.isValue === true;
  const isEnd = isLinked(first - 1) && parse.tokens[first - 2]?.isValue === true;
  return (isStart && field.has(STARTS)) || (isEnd && field.has(ENDS));
}

/** With no word to choose, the plain column is meant before a special one, and a bare number is no amount. */
function isEquallyLikely({ claim, mention: { token }, field, row }: Placed, rival: Field): boolean {
  if (rival.relation !== field.relation) return !field.isCode && !rival.has(SPECIAL);
  if (rival.raw(row) == null || field.isCode || rival.echoes) return false;
  if (
    (rival.has(SPECIAL) && !field.has(SPECIAL)) ||
    rival.path.length > field.path.length ||
    (field.has(TOTAL) && !rival.has(TOTAL))
  )
    return false;
  const parent = field.path.slice(0, -1).join();
  const isBeside = (other: Mention): boolean =>
    other.kind === "text" &&
    other.token.phrase === token.phrase &&
    fieldOf(claim, other)?.path.slice(0, -1).join() === parent;
  if (parent !== rival.path.slice(0, -1).join() && parent !== "" && claim.stated.some(isBeside)) return false;
  if (tellingWords(rival) > tellingWords(field) && !field.has(SPECIAL) && field.kind === "number") return false;
  if (!token.quantity || field.kind === "date") return token.date?.day !== undefined || token.time !== undefined;
  return rival.quantity(row)?.unit === undefined || field.quantity(row)?.unit !== undefined;
}

/** Two values hold two columns between them. Positive when the words would fit better with the two exchanged. */
function gainFromExchange(a: Placed, b: Placed): number {
  if (a.mention.isWhole || b.mention.isWhole) return -1;
  const gain = scoreOf(a, b.field) + scoreOf(b, a.field) - scoreOf(a, a.field) - scoreOf(b, b.field);
  const isInOrder = a.mention.first < b.mention.first === a.field.index < b.field.index;
  return Math.abs(gain) > 0.1 || a.field.relation !== b.field.relation ? gain : isInOrder ? -1 : gain;
}

/** "Passed" and "failed" are parts of a whole, so neither can be the whole. */
const isOutcome = (field: Field): boolean =>
  field.ownTerms.some(
    ({ word }) =>
      word.antonyms.length > 0 &&
      field.relation.fields.some((other) => other.ownTerms.some((term) => word.antonyms.includes(term.word.stem))) &&
      word.key.endsWith("ed"),
  );

/** Whether the draft, or what it stands under, has a word for one part of its column's name. */
function isSaid({ claim: { parse }, field }: Placed, slot: number): boolean {
  const around = parse.surroundings.filter(
    ({ weight }) => weight > 0.2 || field.relation.item.template !== CALCULATION,
  );
  const words = [parse.tokens, ...around.map(({ tokens }) => tokens)].flat();
  const isFor = ({ term, field: named }: Hit): boolean =>
    named === field &&
    ((term.slot % 100 === slot % 100 && term.slot < 1000) ||
      (term.slot >= 1000 && !field.ownTerms.some((own) => own.word === term.word)));
  return words.some(
    ({ word, isContent }) =>
      word &&
      isContent &&
      parse.records.labels.hits(word).some(isFor) &&
      (!/^(?:median|average)$/.test(word.key) || (word.key === "median") === field.has(MEDIAN)),
  );
}

/** Why the words around a value cannot be about its column, whatever other columns there are. */
function wordingFault(placed: Placed, others: readonly Placed[], parallel: Field | undefined): string | undefined {
  const { claim, mention, field, row } = placed;
  const { parse } = claim;
  const { token, first } = mention;
  const own = scoreOf(placed, field);
  const isRepeat = (other: Placed): boolean =>
    other.field === field && other.row === row && other.mention.first < first && other.mention.token.key === token.key;
  if (
    (!mention.names || token.date?.day !== undefined || token.time) &&
    others.some(isRepeat) &&
    (mention.holders ?? []).filter(({ test, relation }) => relation !== field.relation || test(row)).length === 1
  )
    return "which this sentence already gave as something else";
  const phrase = parse.around(first, "phrase").filter((at) => Math.abs(at - first) <= 4 && !parse.used[at]);
  const isReversed = (term: Term): boolean =>
    phrase.some(
      (at) =>
        parse.tokens[at]?.word?.antonyms.includes(term.word.stem) &&
        !parse.tokens[at]?.role &&
        !parse.hits[at]?.some(({ match }) => match === 1),
    ) && /^(?:min|max|gross|net|first|last|start|end)/.test(term.word.key);
  const isUnprefixed = phrase.some(
    (at) =>
      parse.hits[at]?.some((hit) => hit.field === field && hit.negated && hit.term.word.negates) &&
      !parse.hits[at]?.some((hit) => hit.field === field && !hit.negated) &&
      !parse.around(at, "phrase").some((index) => parse.tokens[index]?.role === "negator"),
  );
  if (isUnprefixed || field.ownTerms.some(isReversed)) return "not the opposite";
  const [minus, said] = [
    field.ownTerms.findIndex(({ word }) => word.key === "minus"),
    parse.tokens.findIndex(({ key }) => key === "minus"),
  ];
  const subtracted = field.ownTerms
    .slice(minus + 1)
    .find(({ word }) => !field.ownTerms.slice(0, minus).some((term) => term.word === word));
  if (
    minus >= 0 &&
    said >= 0 &&
    parse.tokens.slice(Math.max(0, said - 3), said).some(({ word }) => word === subtracted?.word)
  )
    return "the other way round";
  const basis = parse.key(first + 1) === "per" ? (parse.hits[first + 2] ?? []) : [];
  const hasOwnBasis =
    field.ownTerms.some(({ word }) => word.key === "per") &&
    parse.key(first + 1) === "per" &&
    parse.tokens[first + 2]?.word !== undefined;
  if (
    (hasOwnBasis ||
      basis.some((hit) => hit.field?.kind === "boolean") ||
      (parse.key(first + 1) === "per" && field.has(TOTAL) && parse.tokens[first + 2]?.word !== undefined)) &&
    !basis.some((hit) => hit.field === field) &&
    !field.ownTerms.some(({ word }) => parse.key(first + 2).startsWith(word.key))
  )
    return "on another basis";
  if (!token.quantity || token.quantity.unit || token.quantity.ordinal) return undefined;
  const coded = parse.hits[first - 1]?.find(
    (hit) =>
      hit.field !== field &&
      hit.field?.values.some(({ quantity }) => quantity) &&
      parse.tokens[first - 1]?.capital &&
      hit.match === 1,
  );
  if (coded && own < LABELLED) return `not a part of ${coded.field?.name}`;
  const noun = countedWords(parse, first).at(-1);
  const nounHits = parse.hits[noun ?? -1] ?? [];
  const countsRows =
    /s$/.test(parse.key(noun ?? -1)) &&
    !parse.used[noun ?? -1] &&
    nounHits.some((hit) => !hit.field || hit.field.index <= 1) &&
    !nounHits.some((hit) => hit.field === field);
  const isTop =
    /^(?:top|first|these|those)$/.test(parse.key(first - 1)) ||
    (parse.key(first - 1) === "the" && parse.key(first + 1) === "that");
  if ((countsRows && !yearOf(token) && !field.has(COUNTING) && own < 0.8) || (isTop && own < LABELLED))
    return "not a count of rows";
  const isCounted =
    (VERBAL_ROLES.has(parse.tokens[first + 1]?.role) && /^(?:were|are|have)$/.test(parse.key(first + 1))) ||
    (/s$/.test(parse.key(first + 1)) &&
      parse.hits[first + 1]?.some(
        (hit) => hit.match === 1 && hit.field?.kind === "number" && !hit.field.unit && !hit.field.isCode,
      ) &&
      parse.tokens[first - 1]?.role !== "article" &&
      parse.key(first - 1) !== "'s");
  if (
    yearOf(token) &&
    (field.isCode || field.kind === "date") &&
    isCounted &&
    parse.tokens[first - 1]?.role !== "preposition"
  )
    return "not a count";
  if (own >= LABELLED || field === parallel || mention.isWhole) return undefined;
  const countsThings =
    noun !== undefined &&
    /[^s]s$/.test(parse.key(noun)) &&
    !looksLikeVerb(parse.tokens, noun) &&
    parse.key(first + 1) !== "of";
  if (yearOf(token) && (field.isCode || field.kind === "date"))
    return /^(?:at|other|these|those|has|have|had|are|were|only|ending)$/.test(parse.key(first - 1))
      ? "not a count"
      : undefined;
  const isMeasured =
    field.quantity(row)?.unit !== undefined && (field.unit !== undefined || field.has(MONEY)) && field.unit !== "year";
  const sharesUnit = others.some(
    (other) =>
      other.field.unit === field.unit &&
      other.mention.token.quantity?.unit !== undefined &&
      Math.abs(other.mention.first - first) <= 5 &&
      !countsThings,
  );
  const isUnitSaid =
    isMeasured &&
    (sharesUnit ||
      (/[.,]/.test(token.text) && own > 0 && !countsThings && !parse.tokens[first + 1]?.isContent) ||
      (own > 0.15 && !countsThings && !isCurrency(field.unit)));
  if (isMeasured && !isUnitSaid) return "but has neither its unit nor its name here";
  return countsThings &&
    (parse.hits[noun]?.length ?? 0) > 0 &&
    !field.has(COUNTING) &&
    own < 0.1 &&
    !field.isCode &&
    field.relation.fields.filter(({ kind, isCode }) => kind === "number" && !isCode).length > 1
    ? "not a count of these"
    : undefined;
}

function checkPlaced(placed: Placed, others: readonly Placed[], parallel: Field | undefined): void {
  const { claim, mention, field, row } = placed;
  const own = scoreOf(placed, field);
  const written = (): string => claim.parse.words(mention);
  const operation = field.ownTerms.find(
    ({ word }) =>
      COMPUTED.has(word.key) &&
      (field.relation.item.template === CALCULATION || /^(?:average|median|rounded)$/.test(word.key)),
  );
  if (operation && !isSaid(placed, operation.slot)) {
    claim.parse.report(
      "misattributed-value",
      mention,
      () => `${written()} is ${field.name}, and the draft does not say so.`,
    );
    return;
  }
  const fault = wordingFault(placed, others, parallel);
  if (fault) {
    claim.parse.report(
      "misattributed-value",
      mention,
      () => `${written()} is ${rowName(field.relation, row)}'s ${field.name}, ${fault}.`,
    );
    return;
  }
  if (isEndOfRange(placed) && own >= Math.max(0, ...(mention.scores?.values() ?? [])) - 0.7) return;
  if (mention.isWhole && isOutcome(field) && own < 1) {
    claim.parse.report("misattributed-value", mention, () => `${written()} is ${field.name}, not a whole.`);
    return;
  }
  const named = claim.frame.own.flatMap((other) =>
    other.names && other.token.clause === mention.token.clause ? (fieldOf(claim, other)?.relation ?? []) : [],
  );
  const isSubjects = (rival: Field): boolean => !named.includes(field.relation) && named.includes(rival.relation);
  for (const rival of new Set([
    ...field.relation.fields,
    ...named.flatMap(({ fields }) => fields),
    ...(mention.scores?.keys() ?? []),
  ])) {
    const isNeighbour = rival.relation === field.relation;
    const lead =
      (own < LABELLED && isSubjects(rival) ? Math.max(own, scoreOf(placed, rival)) : scoreOf(placed, rival)) -
      own +
      (own < LABELLED ? LABELLED * (Number(rival === parallel) - Number(field === parallel)) : 0);
    if (
      rival === field ||
      lead < (isNeighbour || (own < LABELLED && isSubjects(rival)) ? -TIE : LABELLED) ||
      rival.relation.rows.length === 0
    )
      continue;
    const rivalRow = isNeighbour ? row : (rowsOf(claim, rival.relation)[0] ?? 0);
    if (!couldHold(placed, rival, rivalRow) || holdsTheSame(placed, rival, rivalRow)) continue;
    const holder = others.find(
      (other) =>
        other.field === rival &&
        (other.claim === claim || !isNeighbour || other.row === row) &&
        other.mention.token.phrase - mention.token.phrase < 3,
    );
    if (holder ? gainFromExchange(placed, holder) < -TIE : mention.isWhole && lead < 1.2) continue;
    if (lead > 0.1 && (lead > LABELLED || isEquallyLikely(placed, rival) || scoreOf(placed, rival) > LABELLED)) {
      const actual = (): string => `${rival.name} is ${cellText(rival, rivalRow)}`;
      claim.parse.report(
        "misattributed-value",
        mention,
        () => `${written()} is ${rowName(field.relation, row)}'s ${field.name}; its ${actual()}.`,
      );
      return;
    }
    if (isEquallyLikely(placed, rival)) {
      claim.parse.report(
        "ambiguous-value",
        mention,
        () => `Nothing says whether ${written()} is meant as ${field.name} or as ${rival.name}.`,
      );
      return;
    }
  }
}

function placedIn(claim: BoundClaim): Placed[] {
  return claim.frame.own.flatMap((mention) => {
    const field = mention.kind === "value" ? fieldOf(claim, mention) : undefined;
    const row = field && rowsOf(claim, field.relation)[0];
    return field && row !== undefined ? { claim, mention, field, row } : [];
  });
}

/** The right row but the wrong column: the words around a value fit another column better, or no better. */
export function checkColumns(claims: readonly BoundClaim[]): void {
  const placed = claims.map(placedIn);
  for (const [at, own] of placed.entries()) {
    const nearby = placed.slice(Math.max(0, at - 2), at + 3).flat();
    const discourse = own[0]?.claim.discourse;
    const measures = own.filter(({ field }) => !field.isCode);
    // In "A has 9 free beds, and B 5", the second row's values take the first row's columns in turn.
    const pattern = discourse?.pattern.row !== own[0]?.row ? (discourse?.pattern.fields ?? []) : [];
    for (const one of own) {
      const isAlike = (field: Field): boolean =>
        field.kind === one.field.kind && field.unit === one.field.unit && field.relation === one.field.relation;
      const [alike, columns] = [measures.filter(({ field }) => isAlike(field)), pattern.filter(isAlike)];
      const parallel =
        alike.length === columns.length || (alike.length === 1 && at > 0) ? columns[alike.indexOf(one)] : undefined;
      checkPlaced(
        one,
        nearby.filter((other) => other !== one),
        parallel,
      );
    }
    if (discourse && measures[0])
      discourse.pattern = { row: measures[0].row, fields: measures.map(({ field }) => field) };
  }
}
