/** Decides which row each mention is about. A statement stays with one row until it names another. */

import type { Joins } from "../evidence/joins.js";
import { flatMap, onceEach } from "../lists.js";
import type { Clause } from "../syntax/clauses.js";
import type { Token } from "../values/token.js";
import { roleSet } from "../values/token-queries.js";
import { type Frame, fits, type Mention, selectRows } from "./mention.js";
import type { Reading } from "./reading.js";

/** Mentions that stand so close that they are of one row. */
interface Unit {
  readonly mentions: Mention[];
  readonly clause: Clause;
  readonly phrase: number;
  /** It follows "than" or "against", so the statement goes back to its own row afterwards. */
  readonly isCompared: boolean;
}

const isNaming = (mention: Mention): boolean => mention.binds && mention.isNaming;
const isPronoun = ({ role, key }: Token): boolean =>
  role === "pronoun" || role === "possessive" || role === "demonstrative" || key === "ones";

/** "The largest", "the other" and "the next" pick a row without naming it. */
const PICKS = roleSet("highest", "lowest", "other");
const picksRow = (token: Token): boolean =>
  PICKS.has(token.role) || token.is("superlative-order") || token.is("earlier") || token.quantity?.ordinal === true;

const compares = (token: Token): boolean =>
  token.role === "than" ||
  token.is("versus") ||
  token.key === "instead" ||
  (token.role === "higher" && token.is("relating"));

const agree = (added: readonly Mention[], kept: readonly Mention[], joins: Joins): boolean => {
  const all = [...kept, ...added];
  return added.every((mention) => !mention.binds || fits(mention, all, joins));
};

/** Cuts "from 310 in 2023 to 340 in 2024" where a column comes round again. */
function cut(mentions: readonly Mention[], reading: Reading): (readonly Mention[])[] {
  const [{ joins }, tokens] = [reading.facts, reading.tokens];
  if (mentions.length < 2 || agree(mentions, [], joins)) return [mentions];
  const repeats = (one: Mention, old: Mention): boolean => {
    const isApart =
      old.first.group < one.first.group &&
      !(one.kind === "name" && tokens[one.first.at - 1]?.role === "copula") &&
      (one.first.lead?.key !== "of" || old.last.at + 2 < one.first.at);
    return isApart && one.binds && old.binds && old.sharesColumnWith(one) && !fits(one, [old], joins);
  };
  const at = mentions.findIndex((one) => mentions.some((old) => repeats(one, old)));
  const group = mentions[at]?.first.group;
  const from = mentions.findIndex(({ first }) => first.group === group);
  return from > 0 ? [mentions.slice(0, from), ...cut(mentions.slice(from), reading)] : [mentions];
}

function unitsOf(clause: Clause, reading: Reading): Unit[] {
  const units: Unit[] = [];
  const mentions = reading.mentionsIn(clause.index);
  const { finite } = clause;
  for (let phrase = (clause.tokens[0] as Token).phrase; phrase <= (clause.tokens.at(-1) as Token).phrase; phrase++) {
    const own = mentions.filter(({ first }) => first.phrase === phrase);
    const last = units.at(-1);
    // The bracket of "ahead of Birch (21)" is Birch's.
    if (last?.isCompared && own[0]?.first.inBrackets) {
      last.mentions.push(...own);
      continue;
    }
    const endsSubjects = finite?.phrase === phrase && units.some((unit) => unit.mentions.length > 0);
    const verb = endsSubjects ? finite.at : 0;
    const sides = [own.filter(({ first }) => first.at < verb), own.filter(({ first }) => first.at >= verb)];
    const comparing = clause.tokens.find((token) => token.phrase === phrase && compares(token));
    for (const part of flatMap(sides.slice(endsSubjects ? 0 : 1), (side) => cut(side, reading))) {
      const isCompared = comparing !== undefined && comparing.at < (part[0]?.first.at ?? 0);
      units.push({ mentions: [...part], clause, phrase, isCompared });
    }
  }
  return units;
}

const hasBinding = ({ mentions }: Unit | Frame): boolean => mentions.some(({ binds }) => binds);
/** Each once, or a draft that repeats itself would carry more and more. */
function carry({ mentions }: Frame): Frame {
  const binding = mentions.filter(({ binds }) => binds);
  return { mentions: onceEach(binding, (one) => one.kind + one.text) };
}
const isValue = (mention: Mention): boolean => mention.binds || mention.kind === "figure";

/** A pronoun, a relative clause or a missing subject stays with the row before it, as does "Ann is its owner". */
function staysWithRow({ tokens, finite, subjectIn, index, link }: Clause, renames: boolean, reading: Reading): boolean {
  const opensWithPronoun = tokens.slice(0, 3).some((token) => isPronoun(token) && token.at < (finite?.at ?? 0));
  const pointsBack = tokens.some(isPronoun) && reading.mentionsIn(index).filter(({ binds }) => binds).length === 1;
  return opensWithPronoun || link === "relative" || ((subjectIn !== index || pointsBack) && !renames);
}

/** A clause says for itself which row it is about with a name, or in a list with its values alone. */
function namesOwnRow({ clause, mentions, isCompared }: Unit, frame: Frame, reading: Reading): boolean {
  const all = reading.mentionsIn(clause.index);
  const subject = all.filter((one) => isNaming(one) && one.first.at < (clause.finite?.at ?? 1));
  const isNamed = subject.length > 0 || mentions.some(isNaming);
  if (all.filter(isValue).length < 2) return isNamed && (subject.length > 0 || isCompared);
  const isLoose = reading.statement.block.kind !== "line" || clause.tokens.some((token) => token.is("indefinite"));
  return isNamed || isLoose || !frame.mentions.some(isNaming);
}

/** "Support fell from 77 to 61": the names so far fit several rows, and each value may be another's. */
function leavesRowOpen({ mentions }: Unit, frame: Frame, joins: Joins): boolean {
  const names = frame.mentions.filter((old) => old.isNaming && !mentions.some((one) => one.sharesColumnWith(old)));
  return mentions.every(
    ({ options, binds }) => !binds || options.some(({ field }) => selectRows(field.relation, names, joins).length > 1),
  );
}

/** "From 88 to 71" runs over several rows of one column, so no one row that was spoken of before is meant. */
const opensSeries = ({ mentions, clause }: Unit, reading: Reading): boolean =>
  mentions.some(
    (one) =>
      one.first.lead?.key === "from" &&
      reading.mentionsIn(clause.index).some((next) => next.first.lead?.key === "to" && next.sharesColumnWith(one)),
  );

/** In "Avon is busiest, up 2% on the previous quarter", no word turns from the one row that the subject names. */
function isSaidOfName({ clause, isCompared }: Unit, { mentions }: Frame, { statement }: Reading): boolean {
  const hasOwnSubject = clause.subject.some((word) => !picksRow(word));
  const { subject } = statement.clauses[
    hasOwnSubject ? clause.index : Math.min(clause.subjectIn, Math.max(0, clause.index - 1))
  ] as Clause;
  const opensWithArticle =
    clause.index > 0 && clause.tokens.some(({ role, at }) => role === "article" && at < (clause.finite?.at ?? 0));
  const namesRow = ({ kind, first, binds, options }: Mention): boolean =>
    kind === "name" &&
    binds &&
    !first.isValue &&
    (subject.includes(first) || (clause.index === 0 && first === clause.tokens[0])) &&
    options.every(({ field }) => field.isUnique);
  return !isCompared && (hasOwnSubject || !opensWithArticle) && mentions.some(namesRow);
}

/** What still holds of the new row that a unit turns to, or undefined if nothing says that it turns to one. */
function keptFrom(frame: Frame, unit: Unit, opensClause: boolean, reading: Reading): Mention[] | undefined {
  const { joins } = reading.facts;
  const { clause, isCompared } = unit;
  const names = unit.mentions.filter(isNaming);
  const sharesColumn = (old: Mention): boolean =>
    unit.mentions.some((one) => isValue(one) && one.sharesColumnWith(old));
  const repeated = frame.mentions.findIndex((old) => isValue(old) && sharesColumn(old));
  const renames = frame.mentions.some((old) => old.binds && names.some((name) => name.sharesColumnWith(old)));
  const isSubjectsOwn = opensClause || (unit.mentions[0] as Mention).first.at < (clause.finite?.at ?? 0);
  const words = clause.tokens.filter(
    (token) => token.phrase === unit.phrase || (isSubjectsOwn && clause.subject.includes(token)),
  );
  const isPicked =
    words.some((token) => picksRow(token) && !reading.labels[token.at]?.length) && !isSaidOfName(unit, frame, reading);
  const stays = opensClause && staysWithRow(clause, renames, reading);
  const isSeries = opensClause && opensSeries(unit, reading);
  const startsAfresh = isSeries || (opensClause && !stays && namesOwnRow(unit, frame, reading));
  // In "and $2,852 if you wait until 70", the new row's name comes later.
  const later = reading.mentions.filter(
    (one) => one.isNaming && one.first.at >= (unit.mentions[0] as Mention).first.at,
  );
  const isRenamed = (old: Mention): boolean =>
    later.some((one) => one.sharesColumnWith(old) && !fits(one, [old], joins));
  const isNamed = names.length > 0 || frame.mentions.some((old) => isNaming(old) && isRenamed(old));
  const goesOn = (isNamed || leavesRowOpen(unit, frame, joins)) && (!stays || renames);
  if (!isPicked && !startsAfresh && !(repeated >= 0 && (isCompared || goesOn))) return undefined;

  const hasFigure = unit.mentions.some(({ isNaming }) => !isNaming);
  const holds = (old: Mention, at: number): boolean => {
    const isAbove = reading.scope.includes(old);
    const isOwn = old.first === reading.tokens[old.first.at] && old.first.clause === clause.index;
    const isReplaced = repeated >= 0 && at >= repeated && (!isAbove || sharesColumn(old));
    // "Avon had 15 in Q2, followed by Bexley with 9" is still of Q2.
    if (isReplaced) return isOwn && old.isNaming && names.length > 0 && !isRenamed(old) && agree(names, [old], joins);
    if (!isPicked && (isAbove || (isOwn && !isCompared && (old.isNaming || !hasFigure)))) return true;
    return old.isNaming && !isSeries && agree(isPicked || names.length === 0 ? unit.mentions : names, [old], joins);
  };
  return frame.mentions.filter(holds);
}

class Framer {
  /** The frames that the next unit speaks of. Several, after "Alder and Birch". */
  open: Frame[];
  /** Rows named one after another, which a list of values may be dealt to. */
  private conjuncts: Frame[];
  private readonly joins: Joins;

  constructor(
    private readonly reading: Reading,
    carried: readonly Frame[],
  ) {
    this.open = carried.map(({ mentions }) => ({ mentions: [...mentions] }));
    this.conjuncts = this.open;
    this.joins = reading.facts.joins;
  }

  read(clause: Clause): void {
    const units = unitsOf(clause, this.reading);
    this.takeUp(clause);
    for (let at = 0; at < units.length; at++) {
      const unit = units[at] as Unit;
      const isSubject = (unit.mentions[0]?.first.at ?? Number.POSITIVE_INFINITY) < (clause.finite?.at ?? -1);
      const targets = isSubject ? this.open.slice(-1) : this.open;
      const agrees = targets.every((frame) => agree(unit.mentions, frame.mentions, this.joins));
      const filled = units
        .slice(at)
        .filter(({ mentions }) => mentions.length > 0)
        .slice(0, this.conjuncts.length);
      const mayDeal = unit === filled[0] && (!agrees || !hasBinding(unit));
      if (mayDeal && this.deal(filled)) at = units.indexOf(filled.at(-1) as Unit);
      else if (agrees) this.assert(unit, targets);
      else this.change(unit, targets, isSubject, !units.slice(0, at).some(hasBinding));
    }
  }

  /** Which of the open rows a clause goes on about. "They" are all that the last sentence named. */
  private takeUp(clause: Clause): void {
    const { scope, context } = this.reading;
    const opening = clause.tokens.filter(({ at }) => at < (clause.finite?.at ?? 0));
    const isFormer = opening.some(({ key }, at) => key === "former" && at === opening.length - 1);
    const named = () => [...new Set(context.previous?.frames.flat())].map(carry).filter(hasBinding);
    if (this.speaksOfMany(clause)) this.open = [{ mentions: [...scope] }];
    else if (opening.some((token) => token.is("plural") && token.role !== "universal")) {
      if (clause.index === 0 && this.reading.isRespective && named().length > 1) this.open = named();
      if (this.open.length > 1) this.conjuncts = this.open;
    } else if (isFormer && named().length > 1) this.open = named().slice(-2, -1);
    else if (clause.subject.length > 0) this.open = this.open.slice(-1);
  }

  /** A tally says which rows it means itself. */
  private speaksOfMany({ index, finite }: Clause): boolean {
    const firstName = this.reading.mentionsIn(index).find(isNaming)?.first.at ?? Number.POSITIVE_INFINITY;
    const opens = ({ clause, at }: Token): boolean =>
      clause === index && at <= (finite?.at ?? at) + 1 && at <= firstName;
    return this.reading.claims.some(
      (claim) => claim.kind === "tally" && claim.quantity !== "only" && opens(claim.word),
    );
  }

  private assert({ mentions, phrase }: Unit, frames: readonly Frame[]): void {
    for (const frame of frames) {
      frame.mentions.push(...mentions);
      for (const mention of mentions) mention.frames.push(frame);
    }
    const earlier = this.reading.frames[phrase];
    this.reading.frames[phrase] = earlier ? [...new Set([...earlier, ...frames])] : frames;
  }

  /** "Alder and Birch have 4 and 21". */
  private deal(units: readonly Unit[]): boolean {
    const { conjuncts } = this;
    const [first] = units;
    if (!first || conjuncts.length < 2 || units.length !== conjuncts.length) return false;
    const isList = units.every(({ mentions }) =>
      mentions.some((one) => first.mentions.some((other) => one.kind !== "state" && one.sharesColumnWith(other))),
    );
    const namesAnew = first.mentions.some(
      (one) => isNaming(one) && conjuncts[0]?.mentions.some((other) => other.sharesColumnWith(one)),
    );
    const fitsFirst = this.open.length > 1 && agree(first.mentions, (conjuncts[0] as Frame).mentions, this.joins);
    if (!isList || namesAnew || !(this.reading.isRespective || fitsFirst)) return false;
    for (const [at, unit] of units.entries()) this.assert(unit, [conjuncts[at] as Frame]);
    this.open = conjuncts;
    return true;
  }

  private change(unit: Unit, targets: readonly Frame[], isSubject: boolean, opensClause: boolean): void {
    const last = targets.at(-1) as Frame;
    const kept = keptFrom(last, unit, opensClause, this.reading);
    if (!kept) return this.assert(unit, targets);
    const frame = { mentions: kept };
    this.assert(unit, [frame]);
    if (unit.isCompared) return;
    this.conjuncts = opensClause ? [frame] : [...(this.conjuncts.includes(last) ? this.conjuncts : [last]), frame];
    // A row that already has its figure is no second subject of the verb to come.
    const [head] = last.mentions;
    const isSaidOf = ({ isNaming, frames, first }: Mention): boolean =>
      !isNaming && frames.includes(last) && !first.inBrackets && first.group !== head?.first.group;
    const isRival = (old: Mention): boolean =>
      this.reading.mentions.includes(old) && unit.mentions.some((one) => one.sharesColumnWith(old));
    const isConjoined = isSubject && !opensClause && last.mentions.some(isRival) && !last.mentions.some(isSaidOf);
    this.open = isConjoined ? [...this.open, frame] : [frame];
  }
}

/** The frames that a statement opens with: those of the one before it, or of what it stands under. */
function carriedInto({ context: { parent, previous, question }, statement, scope, facts }: Reading): readonly Frame[] {
  const isSibling =
    previous && previous !== parent && previous.context.parent === parent && statement.block.kind !== "row";
  const source = isSibling || (previous && !parent && statement.block.kind === "line") ? previous : undefined;
  const isSound = ({ mentions }: Frame): boolean => agree(mentions, [], facts.joins);
  const frames = (source ?? (scope.length > 0 ? undefined : question))?.open.filter(isSound) ?? [];
  const carried = frames.map(carry);
  return carried.length > 0 ? carried : [{ mentions: [...scope] }];
}

export function readFrames(reading: Reading): void {
  const { parent } = reading.context;
  const [only, second] = parent?.open ?? [];
  const isSaidAbove = (mention: Mention): boolean =>
    [parent?.mentions, parent?.filters, parent?.scope].some((said) => said?.includes(mention));
  reading.scope = only && !second ? only.mentions.filter(isSaidAbove) : [];
  const framer = new Framer(reading, carriedInto(reading));
  for (const clause of reading.statement.clauses) framer.read(clause);
  reading.open = framer.open;
}
