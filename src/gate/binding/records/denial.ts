import type { Field } from "../../evidence/relation.js";
import { VERBAL_ROLES, wordSet } from "../../rulebook/grammar.js";
import { namesColumn } from "./label-index.js";
import { byPosition, covers, type Mention, type Option, optionOn, type Parse } from "./mention.js";
import { addAbsence, SAYS_UNRECORDED } from "./presence-mentions.js";

/** Words that only say that a flag is on. */
export const SWITCHES = wordSet("enabled enable active done true allowed permitted approved supported offered");
/** How far past a word the thing that it leads up to may start: "out of service", "but not Birch". */
export const OBJECT_REACH = 2;

export function negatedOption({ relation, field, test }: Option): Option {
  return { relation, field, rows: undefined, test: (row) => field?.read(row).kind !== "null" && !test(row) };
}

function isNameColumn({ field, relation }: Option): boolean {
  return field?.kind === "text" && field.index <= 1 && relation.fields.length > 1 && field.isUnique;
}

export function picksOneRow({ names, token, options }: Mention): boolean {
  return names && token.capital && options.some(isNameColumn);
}

/** What "not" can deny: a flag, a status or a comparison, but not a name or a figure. */
export function isDeniable(mention: Mention): boolean {
  const { kind, token, options, negated } = mention;
  if (kind === "flag" || kind === "threshold") return true;
  if (kind !== "text" || (picksOneRow(mention) && !negated)) return false;
  return token.kind !== "id" || options.some(({ field }) => !field?.isUnique);
}

function flip(mentions: readonly Mention[]): void {
  for (const mention of mentions) mention.negated = !mention.negated;
}

function isNullableFlag({ kind, options }: Mention): boolean {
  return (
    kind === "flag" && options.some(({ field, relation }) => relation.allRows.some((row) => field?.raw(row) === null))
  );
}

/** The search for what the negator at `at` denies, in the phrase that holds `from`. */
class Denial {
  private readonly phrase: readonly number[];
  private readonly mentions: readonly Mention[];
  /** "Not recorded", "not yet known": it is the cell that is missing. */
  private readonly isAboutRecord: boolean;

  constructor(
    private readonly parse: Parse,
    private readonly at: number,
    private readonly from: number,
  ) {
    const phrase = parse.around(from, "phrase");
    const saysUnrecorded = (index: number): boolean =>
      SAYS_UNRECORDED.has(parse.key(index)) && !parse.used[index] && !parse.hitsAt(index).some(namesColumn);
    this.phrase = phrase;
    this.mentions = parse.mentions.filter(({ first, last }) => phrase.includes(first) || phrase.includes(last));
    this.isAboutRecord = phrase.some((index) => index >= at && saysUnrecorded(index));
  }

  /** Looks ahead as far as the first figure, and then, if nothing else is said there, back. */
  apply(): boolean {
    const ahead = this.phrase.filter((index) => index >= this.from);
    const figure = ahead.findIndex((index) =>
      this.mentions.some(({ kind, first }) => kind === "value" && first === index),
    );
    if (figure >= 0) return this.denyAhead(ahead.slice(0, figure));
    if (this.denyAhead(ahead)) return true;
    if (ahead.some((index) => index > this.at && this.saysMore(index))) return false;
    return this.phrase.toReversed().some((index) => index < this.at && this.denyWord(index));
  }

  /** A common word, or one that leads up to something deniable, is tried last. */
  private denyAhead(indexes: readonly number[]): boolean {
    const { parse } = this;
    const stated = indexes.find((index) => this.deniableAt(index).length > 0) ?? Number.POSITIVE_INFINITY;
    const isWeak = (index: number): boolean =>
      !parse.used[index] && (parse.isCommonWord(index) || stated - index <= OBJECT_REACH);
    return (
      indexes.some((index) => !isWeak(index) && this.denyWord(index)) ||
      indexes.some((index) => isWeak(index) && this.denyWord(index))
    );
  }

  private deniableAt(index: number): Mention[] {
    return this.mentions.filter((mention) => covers(mention, index) && isDeniable(mention));
  }

  private denyWord(index: number): boolean {
    const { parse } = this;
    if (!parse.used[index] && index !== this.at) return parse.isContent(index) && addAbsence(parse, index);
    const mentions = this.deniableAt(index);
    const [mention] = mentions;
    if (!mention) return false;
    if (this.isAboutRecord && isNullableFlag(mention)) {
      parse.remove(mentions);
      return addAbsence(parse, mention.first);
    }
    flip(mentions);
    return true;
  }

  private saysMore(index: number): boolean {
    const { parse } = this;
    if (!parse.isContent(index) || parse.isCommonWord(index)) return false;
    return !SAYS_UNRECORDED.has(parse.key(index)) && !SWITCHES.has(parse.key(index));
  }
}

/** Gives the negator at `at` to what it denies. False if that is nothing that can be checked. */
export function deny(parse: Parse, at: number, from = at): boolean {
  return new Denial(parse, at, from).apply();
}

/** "Neither A nor B is late" denies what follows the verb; "is neither late nor flagged" denies each. */
export function denyNeitherNor(parse: Parse, at: number): boolean {
  const nor = parse.tokens.findIndex(({ key }) => key === "nor");
  parse.used[nor] = true;
  const verb = parse.verbs.get(parse.token(at).clause) ?? at;
  return verb > nor ? deny(parse, verb) : deny(parse, at) && deny(parse, nor);
}

/** "B is not" and "is missing" end their phrase. */
function isBare(parse: Parse, at: number): boolean {
  if (parse.role(at) === "negator" && !VERBAL_ROLES.has(parse.role(at - 1))) return false;
  return !parse.after(at, "phrase").some((index) => parse.isContent(index));
}

/** Says at `place` the opposite of what the clauses before the negator said last. */
function denyLastSaid(parse: Parse, at: number, place: number): boolean {
  const { role, clause } = parse.token(at);
  if (role !== "negator") return false;
  const earlier = parse.mentions.filter((one) => one.token.clause < clause && isDeniable(one)).sort(byPosition);
  const said = earlier.findLast(({ kind }) => kind === "flag") ?? earlier.at(-1);
  if (!said) return false;
  parse.add("presence", place, place, said.options.map(negatedOption)).negated = true;
  return true;
}

/** "A is flagged, but B is not" and "but not B" say of B the opposite of what was last said. */
export function denyByEllipsis(parse: Parse, at: number): boolean {
  if (parse.role(at - 1) === "contrast") {
    const named = parse.mentions.find((one) => one.first > at && one.first <= at + OBJECT_REACH && picksOneRow(one));
    if (named) return denyLastSaid(parse, at, named.last);
  }
  if (!isBare(parse, at)) return false;
  const { clause } = parse.token(at);
  const flags = parse.mentions.filter(
    ({ kind, token, first }) => kind === "flag" && token.clause === clause && first < at,
  );
  flip(flags);
  return flags.length > 0 || denyLastSaid(parse, at, at);
}

function isTrueOption(field: Field): Option {
  return optionOn(field, (row) => field.read(row).kind === "boolean" && field.read(row).truth);
}

/** "A is not approved, but B is" says of B that the flag is on. */
export function affirmByEllipsis(parse: Parse): void {
  const at = parse.tokens.findLastIndex(({ word }) => word);
  if (parse.role(at) !== "copula" || parse.tokens.slice(at).some(({ isValue }) => isValue)) return;
  const { clause } = parse.token(at);
  const said = parse.mentions.findLast(({ kind, token }) => kind === "flag" && token.clause < clause);
  const options = said?.options.map(({ field }) => isTrueOption(field as Field));
  if (options) parse.add("flag", at, at, options);
  else if (clause > parse.token(0).clause && parse.mentions.some((one) => one.kind === "text" && covers(one, at - 1)))
    parse.report("unsupported-claim", parse.token(at), () => "The draft does not say what this row is.");
}
