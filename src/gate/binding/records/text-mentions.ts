import { CALCULATION, type Entry, isMatchable } from "../../evidence/cell-index.js";
import type { Field } from "../../evidence/relation.js";
import { append, best, groupBy } from "../../lists.js";
import { VERBAL_ROLES, wordSet } from "../../rulebook/grammar.js";
import { dateAgrees } from "../../values/compare.js";
import { looksLikeVerb } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import { sameUnit } from "../../values/units.js";
import { isShortFor, MATCH } from "./label-index.js";
import type { Mention, Option, Parse } from "./mention.js";

/** Left out of a cell, one of these changes what the rest says: "Pending approval" is not "approved". */
const QUALIFIERS = wordSet(
  "part pending awaiting partial partially possible probable suspected conditional conditionally provisional failed denied " +
    "rejected cancelled canceled requested proposed former formerly except pre non false assistant deputy vice",
);
/** A longer cell is prose, which the passage binder reads clause by clause. */
const LONGEST_PHRASE = 14;
const NO_ENTRIES: readonly Entry[] = [];

function sameValue(stated: Token, cell: Token): boolean {
  if (stated.date && cell.date) return dateAgrees(stated.date, cell.date);
  if (stated.key !== cell.key || stated.bound !== cell.bound) return false;
  return !stated.quantity?.unit ? cell.quantity?.unit !== "%" : sameUnit(stated.quantity.unit, cell.quantity?.unit);
}

/** A name must be spelled as it is, so that Vargas is not Varga; any other word may change its ending. */
function sameWord(stated: Token, cell: Token, entry: Entry): boolean {
  if (!stated.word || !cell.word) return stated.kind === cell.kind && sameValue(stated, cell);
  if (stated.key === cell.key) return true;
  if (stated.term !== cell.term) return false;
  if (
    stated.key === `${cell.key}s` &&
    cell === entry.words.at(-1) &&
    entry.words.length > 1 &&
    /(?:er|or|st|nt|te|an)$/.test(cell.key)
  )
    return true;
  const isName = cell.capital && stated.capital && cell.text !== cell.text.toUpperCase() && !cell.word.list;
  if (
    isName &&
    (entry.words.length === 1
      ? `${cell.key}s` !== stated.key
      : entry.words.every((word) => word.capital || !word.isContent))
  )
    return false;
  return !(stated.key.endsWith("ing") && cell.key.endsWith("ed") && entry.words.length === 1);
}

function likeWord(parse: Parse, stated: Token, cell: Token, entry: Entry): boolean {
  if (sameWord(stated, cell, entry)) return true;
  if (
    !stated.word ||
    !cell.word ||
    (stated.capital && stated !== parse.tokens[0] && cell.text !== cell.text.toUpperCase())
  )
    return false;
  const word = stated.word;
  if (
    word.synonyms.includes(cell.term) ||
    (word.root === cell.word.root && word.root.length > 3) ||
    cell.word.negates?.stem === word.stem ||
    word.negates?.stem === cell.term
  )
    return true;
  const { lexicon } = parse.records.reader;
  const expands = lexicon.abbreviations
    .get(cell.key)
    ?.some((long) => lexicon.word(long).stem === word.stem || word.synonyms.includes(lexicon.word(long).stem));
  return expands ?? (cell.key.length >= 3 && cell.text === cell.text.toUpperCase() && isShortFor(cell.key, word.key));
}

export function optionsOf(entries: readonly Entry[]): Option[] {
  return [...groupBy(entries, (entry) => entry.field)].map(([field, held]) => {
    const [only] = held;
    if (only && held.length === 1)
      return { relation: field.relation, field, rows: only.rows, test: (row) => field.raw(row) === only.raw };
    const raws = new Set<unknown>(held.map((entry) => entry.raw));
    return {
      relation: field.relation,
      field,
      rows: held.flatMap((entry) => entry.rows).sort((a, b) => a - b),
      test: (row) => raws.has(field.raw(row)),
    };
  });
}

/** The indexes of the draft's tokens that spell a whole cell from `from` on. */
function spell(parse: Parse, from: number, entry: Entry): number[] | undefined {
  const indexes: number[] = [];
  const hasMarks = entry.cell.tokens.length > entry.words.length;
  let at = from;
  for (const word of entry.words) {
    for (let token = parse.tokens[at]; token && !isMatchable(token); token = parse.tokens[++at]) {
      if (!hasMarks && /^[,;:()]$/.test(token.key)) return undefined;
    }
    const token = parse.tokens[at];
    if (!token || !sameWord(token, word, entry)) return undefined;
    indexes.push(at++);
  }
  // B+ is not B−.
  const signAfter = (tokens: readonly Token[], token: Token | undefined): string =>
    tokens
      .find(
        (next) =>
          next.start === token?.end &&
          /^[-+−]$/.test(next.key) &&
          !tokens.some((after) => after.start === next.end && after.kind !== "mark"),
      )
      ?.key.replace("−", "-") ?? "";
  const last = entry.words.at(-1);
  if (
    (last?.text.length ?? 9) <= 3 &&
    signAfter(entry.cell.tokens, last) !== signAfter(parse.tokens.slice(at, at + 2), parse.tokens[at - 1])
  )
    return undefined;
  const [only] = entry.words;
  // A code that is also a small word ("IN", "A", "OR") counts only as the cell spells it.
  const isSmallWord =
    entry.words.length === 1 && only?.word && (!only.isContent || only.key.length <= 2) && only.key !== "none";
  const token = parse.tokens[from] as Token;
  return isSmallWord &&
    (token.text !== only.text ||
      !token.capital ||
      (from === 0 && parse.tokens.length > 2 && parse.tokens[1]?.role !== "and" && parse.verbs.get(0) !== 1))
    ? undefined
    : indexes;
}

/** In "3 open invoices", "open" is a column's name and not the status cell that happens to say Open. */
function isPartOfLabel(parse: Parse, at: number, entries: readonly Entry[]): boolean {
  const named = (index: number): unknown[] =>
    (parse.hits[index] ?? []).flatMap((hit) =>
      hit.field && hit.match >= MATCH.related && hit.term.weight > 0.5 ? [hit.field] : [],
    );
  const others = named(at).filter((field) => !entries.some((entry) => entry.field === field));
  if (others.length === 0) return false;
  const isFlagOfNamed = parse.hits[at]?.some(
    ({ field, match }) =>
      match === 1 &&
      field?.kind === "boolean" &&
      field.relation.rows.length > 1 &&
      parse.mentions.some(
        ({ options, token }) => token.clause === parse.tokens[at]?.clause && options[0]?.relation === field.relation,
      ),
  );
  const object = parse.tokens[parse.key(at + 1) === "only" ? at + 2 : at + 1];
  const isActiveVerb =
    !VERBAL_ROLES.has(parse.tokens[at - 1]?.role) &&
    (object?.quantity !== undefined || /^(?:article|possessive)$/.test(object?.role ?? ""));
  if (isActiveVerb && others.some((field) => (field as Field).kind !== "text")) return true;
  if (isFlagOfNamed && entries.every(({ field }) => field.relation.rows.length === 1)) return true;
  if ([at - 1, at + 1].some((beside) => named(beside).some((field) => others.includes(field)))) return true;
  const [before, next, after] = [parse.tokens[at - 1], parse.tokens[at + 1], parse.tokens[at + 2]];
  return (
    (before?.quantity !== undefined &&
      !before.quantity.unit &&
      others.some((field) => (field as Field).kind === "number")) ||
    next?.key === ":" ||
    (next?.quantity !== undefined && !before?.role) ||
    (next?.key === "of" && after?.quantity !== undefined)
  );
}

export function findWholeCells(parse: Parse): void {
  const { tokens } = parse;
  const { byOpening } = parse.records.cells;
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    if (!isMatchable(token)) continue;
    let next = at + 1;
    while (tokens[next] && !isMatchable(tokens[next] as Token)) next++;
    const [single, longer] = [byOpening.get(token.term), byOpening.get(`${token.term} ${tokens[next]?.term}`)];
    if (!single && !longer) continue;
    const spelled = [...(single ?? []), ...(longer ?? [])].map((entry) => ({
      entry,
      indexes: spell(parse, at, entry) ?? [],
    }));
    const exactness = ({ entry, indexes }: (typeof spelled)[number]): number =>
      indexes.every((index, word) => parse.key(index) === entry.words[word]?.key) ? 2 : 1;
    const longest = best(spelled, ({ indexes }) => indexes.length);
    const entries = [...groupBy(longest, ({ entry }) => entry.field).values()].flatMap((rivals) =>
      best(rivals, exactness).map(({ entry }) => entry),
    );
    const last = longest[0]?.indexes.at(-1);
    if (last === undefined || (last === at && isPartOfLabel(parse, at, entries))) continue;
    const isInflected = last === at && entries.every(({ words }) => words[0]?.key !== token.key);
    if (
      isInflected &&
      parse.hits[at]?.some(({ field, term }) => field?.kind === "number" && term.word.key === token.key) &&
      parse.around(at, "phrase").some((index) => parse.tokens[index]?.quantity)
    )
      continue;
    if (last === at && token.quantity && parse.records.cells.withMagnitude(token).length > 0) continue;
    parse.add("text", at, last, optionsOf(entries), true);
    parse.used.fill(true, at, last);
    at = last;
  }
}

/** The cells that have this word, another form of it, a synonym, or a code that is short for it. */
function entriesLike(parse: Parse, token: Token): readonly Entry[] {
  const { byTerm, byRoot, coded, dated } = parse.records.cells;
  const exact = byTerm.get(token.term) ?? NO_ENTRIES;
  const { word } = token;
  if (exact.length > 0 && (!word || token.capital)) return exact;
  const related = word
    ? [
        byRoot.get(word.root),
        byRoot.get(word.stem),
        word.negates && byTerm.get(word.negates.stem),
        coded.get(word.key[0] ?? ""),
      ]
    : [token.date && dated];
  for (const synonym of word?.synonyms ?? []) related.push(byTerm.get(synonym));
  if (!related.some(Boolean)) return exact;
  const isLike = (entry: Entry): boolean =>
    entry.words.length <= LONGEST_PHRASE &&
    entry.words.some((cell) => cell.isContent && likeWord(parse, token, cell, entry));
  return [...new Set([...exact, ...related.flatMap((entries) => entries?.slice(0, 64).filter(isLike) ?? [])])];
}

interface Overlap {
  readonly entry: Entry;
  readonly indexes: readonly number[];
  readonly words: readonly Token[];
}

function overlapOf(parse: Parse, seed: number, entry: Entry): Overlap {
  const token = parse.tokens[seed] as Token;
  const isName = token.capital && entry.words.every((word) => word.capital || !word.isContent || word.isValue);
  const pairs: [number, Token][] = [];
  for (const at of parse.around(seed, entry.words.length > 4 ? "clause" : "phrase")) {
    const stated = parse.tokens[at] as Token;
    const word =
      parse.used[at] || !stated.isContent
        ? undefined
        : entry.words.find(
            (cell) => !pairs.some(([, taken]) => taken === cell) && likeWord(parse, stated, cell, entry),
          );
    if (word) pairs.push([at, word]);
  }
  const isBeside = ([at]: [number, Token]): boolean =>
    parse.tokens
      .slice(Math.min(at, seed), Math.max(at, seed))
      .every(
        (between, offset) => !between.isContent || pairs.some(([paired]) => paired === Math.min(at, seed) + offset),
      );
  // A value counts as part of a cell only beside the cell's other words.
  const kept = pairs.filter((pair) => (isName || pair[1].isValue ? isBeside(pair) : true));
  return { entry, indexes: kept.map(([at]) => at), words: kept.map(([, word]) => word) };
}

function isSound({ entry, indexes, words }: Overlap, parse: Parse, seed: number): boolean {
  if (entry.words.length === 1 && (entry.words[0]?.text.length ?? 0) === 1) return false;
  if (!indexes.includes(seed) || entry.words.length > LONGEST_PHRASE) return false;
  const omitted = entry.words.filter((word) => word.isContent && !words.includes(word));
  if (omitted.some((word) => QUALIFIERS.has(word.key))) return false;
  if (
    omitted.length > 0 &&
    entry.field.relation.item.template === CALCULATION &&
    entry.field.name === "of" &&
    entry.words.some(({ key }) => /^(?:and|minus|to|over)$/.test(key))
  )
    return false;
  if (
    omitted.some((word) => word.isValue) &&
    words.length === 1 &&
    entry.words.length === 2 &&
    words[0]?.kind !== "id" &&
    !omitted[0]?.quantity?.unit
  )
    return false;
  const token = parse.tokens[seed] as Token;
  const places = words.map((word) => entry.words.indexOf(word));
  const dropsModal =
    entry.words.some(({ role }) => role === "may" || role === "condition") &&
    !parse.around(seed, "clause").some((at) => /^(?:may|condition)$/.test(parse.tokens[at]?.role ?? ""));
  // A cell that is a sentence is left to the rules on passages, unless it is repeated in order.
  if (
    (entry.words.length > 3 || entry.field.name === "of") &&
    (dropsModal ||
      ((entry.field.name === "of" ||
        entry.words.some(({ role }) => role === "preposition" && entry.words.length > 3)) &&
        places.filter((place, at) => place < (places[at - 1] ?? -1)).length >
          (words.length > 3 || entry.field.relation.item.template === CALCULATION ? 0 : 1)))
  )
    return false;
  if (omitted.length > 0 && indexes.every((at) => parse.records.cells.isCrowded(parse.tokens[at] as Token)))
    return false;
  const isPlain = (at: number): boolean =>
    (parse.tokens[at]?.word?.list !== undefined || (parse.hits[at]?.length ?? 0) > 0) &&
    !(parse.tokens[at]?.capital && at > 0 && entry.words.every((word) => word.capital));
  const isStatus =
    entry.words.length === 1 &&
    !entry.field.isUnique &&
    /ed$/.test(token.key) &&
    !parse.hits[seed]?.some(({ match }) => match >= 0.9) &&
    /^(?:negator|copula|auxiliary)$/.test(parse.tokens[seed - 1]?.role ?? "");
  if (indexes.length === 1 && isPlain(seed) && !isStatus) return false;
  if (omitted.length > 0 && indexes.every(isPlain) && indexes.length < omitted.length) return false;
  return (
    indexes.length > 1 ||
    !token.quantity ||
    (token.quantity.unit !== undefined && parse.records.cells.withMagnitude(token).length === 0)
  );
}

/** Whether the cell denies the words that were matched, while the draft's own wording does not. */
function isDenied({ entry, indexes, words }: Overlap, parse: Parse): boolean {
  const negator = entry.words.findIndex((word) => word.role === "negator");
  const denied =
    negator >= 0 &&
    words.some((word) => entry.words.indexOf(word) > negator && entry.words.indexOf(word) <= negator + 3);
  const prefixed = indexes.filter(
    (at, word) => Boolean(parse.tokens[at]?.word?.negates) !== Boolean(words[word]?.word?.negates),
  ).length;
  return denied !== (prefixed % 2 === 1);
}

/** Cells that the draft shortens or rewords: "Dr. Arden", "the untested backups". */
export function findPartialCells(parse: Parse): void {
  for (const [seed, token] of parse.tokens.entries()) {
    if (parse.used[seed] || !token.isContent) continue;
    const candidates = entriesLike(parse, token);
    if (candidates.length === 0 || candidates.length > 200) continue;
    const overlaps = candidates
      .map((entry) => overlapOf(parse, seed, entry))
      .filter((overlap) => isSound(overlap, parse, seed));
    const isWhole = ({ entry, words }: Overlap): boolean =>
      entry.words.every((word) => !word.isContent || words.includes(word));
    const exact = ({ indexes, words }: Overlap): number =>
      indexes.filter((at, word) => parse.tokens[at]?.term === words[word]?.term).length;
    const chosen = best(
      overlaps,
      (overlap) => overlap.indexes.length + exact(overlap) / 10 + (isWhole(overlap) ? 0.05 : 0),
    );
    const [first] = chosen;
    if (!first) continue;
    const alike = chosen.filter((overlap) => isDenied(overlap, parse) === isDenied(first, parse));
    const mention = parse.add(
      "text",
      first.indexes[0] ?? seed,
      first.indexes.at(-1) ?? seed,
      optionsOf(alike.map(({ entry }) => entry)),
      true,
    );
    mention.partial = !isWhole(first) || first.entry.words.some((word) => word.role === "negator");
    mention.negated = isDenied(first, parse);
    for (const at of first.indexes) parse.used[at] = true;
    takeEllipsis(parse, mention, first);
    if (alike.every((overlap) => isAltered(parse, overlap)))
      parse.report("misattributed-value", mention, () => `The cell says "${first.entry.raw}".`);
  }
}

/** Meaningful small words of a cell, such as the "before" of "Take before meals", go with the words around them. */
function takeEllipsis(parse: Parse, mention: Mention, { entry }: Overlap): void {
  const roles = new Map<string, Token[]>();
  for (const word of entry.words) if (word.role && word.role !== "negator") append(roles, word.key, word);
  for (let at = mention.first; at <= mention.last; at++) if (roles.has(parse.key(at))) parse.used[at] = true;
}

/** A word of the draft's own in the place of one that it left out: "price mismatch" for QTY_MISMATCH. */
function isAltered(parse: Parse, { entry, indexes, words }: Overlap): boolean {
  const [first, last] = [indexes[0] ?? 0, indexes.at(-1) ?? 0];
  const isOwn = (at: number): boolean => {
    const token = parse.tokens[at];
    const isLabel = parse.hits[at]?.some(({ field, match }) => match >= 0.9 && (!field || field === entry.field));
    return (
      token?.word !== undefined &&
      token.isContent &&
      !token.role &&
      !token.capital &&
      !/^(?:remaining|next|last|final|latest|recent|new|current|separate|single)$/.test(token.key) &&
      !parse.used[at] &&
      !isLabel &&
      !looksLikeVerb(parse.tokens, at) &&
      at > 0
    );
  };
  const before = entry.words[entry.words.indexOf(words[0] as Token) - 1];
  const isLeftOut = (word: Token | undefined): boolean =>
    word?.isContent === true &&
    word.word !== undefined &&
    !parse.tokens.some((token) => likeWord(parse, token, word, entry));
  return last >= first && !parse.tokens[first]?.capital && isLeftOut(before) && isOwn(first - 1);
}
