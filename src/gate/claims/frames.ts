/** Decides which row each mention is about. A statement stays with one row until it names another. */
import type { Joins } from "../evidence/joins.js";
import type { Clause } from "../syntax/clauses.js";
import type { Token } from "../values/token.js";
import { type Frame, fits, type Mention, selectRows } from "./mention.js";
import type { Reading } from "./reading.js";

/** Mentions that stand so close that they are of one row. */
interface Unit {
  readonly mentions: readonly Mention[];
  readonly clause: Clause;
  readonly phrase: number;
  /** It follows "than" or "against", so the statement goes back to its own row afterwards. */
  readonly isCompared: boolean;
}

const isNaming = (mention: Mention): boolean => mention.binds && mention.isNaming;
const isPronoun = ({ role }: Token): boolean => role === "pronoun" || role === "possessive" || role === "demonstrative";

/** "The largest", "the other" and "the next" pick a row without naming it. */
const picksRow = (token: Token): boolean =>
  token.role === "highest" ||
  token.role === "lowest" ||
  token.role === "other" ||
  token.is("superlative-order") ||
  token.is("earlier") ||
  token.quantity?.ordinal === true;

const agree = (added: readonly Mention[], kept: readonly Mention[], joins: Joins): boolean => {
  const all = [...kept, ...added];
  return added.every((mention) => !mention.binds || fits(mention, all, joins));
};

/** Cuts "from 310 in 2023 to 340 in 2024" where a column comes round again. */
function cut(mentions: readonly Mention[], joins: Joins): (readonly Mention[])[] {
  if (mentions.length < 2 || agree(mentions, [], joins)) return [mentions];
  const at = mentions.findIndex(
    (mention, index) =>
      mention.binds &&
      mentions
        .slice(0, index)
        .some(
          (other) =>
            other.binds &&
            other.first.group !== mention.first.group &&
            (mention.first.lead?.key !== "of" || other.last.at + 2 < mention.first.at) &&
            other.sharesColumnWith(mention) &&
            !fits(mention, [other], joins),
        ),
  );
  const group = mentions[at]?.first.group;
  const from = mentions.findIndex(({ first }) => first.group === group);
  return from > 0 ? [mentions.slice(0, from), ...cut(mentions.slice(from), joins)] : [mentions];
}

function unitsOf(clause: Clause, reading: Reading): Unit[] {
  const units: Unit[] = [];
  const mentions = reading.mentionsIn(clause.index);
  const { finite } = clause;
  for (let phrase = (clause.tokens[0] as Token).phrase; phrase <= (clause.tokens.at(-1) as Token).phrase; phrase++) {
    const own = mentions.filter(({ first }) => first.phrase === phrase);
    const endsSubjects = finite?.phrase === phrase && units.some((unit) => unit.mentions.length > 0);
    const sides = endsSubjects
      ? [own.filter(({ first }) => first.at < finite.at), own.filter(({ first }) => first.at >= finite.at)]
      : [own];
    for (const part of sides.flatMap((side) => cut(side, reading.facts.joins))) {
      const isCompared = clause.tokens.some(
        (token) =>
          token.phrase === phrase &&
          token.at < (part[0]?.first.at ?? 0) &&
          (token.role === "than" || token.is("versus") || (token.role === "higher" && token.is("relating"))),
      );
      units.push({ mentions: part, clause, phrase, isCompared });
    }
  }
  return units;
}

const isValue = (mention: Mention): boolean => mention.binds || mention.kind === "figure";

/** A pronoun, a relative clause or a missing subject stays with the row before it. */
function staysWithRow({ tokens, finite, subjectIn, index, link }: Clause, renames: boolean): boolean {
  const hasPronoun = tokens.slice(0, 3).some((token) => isPronoun(token) && token.at < (finite?.at ?? 0));
  return hasPronoun || link === "relative" || (subjectIn !== index && !renames);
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
  const isPicked = words.some((token) => picksRow(token) && !reading.labels[token.at]?.length);
  const stays = opensClause && staysWithRow(clause, renames);
  const startsAfresh = opensClause && ((!stays && namesOwnRow(unit, frame, reading)) || opensSeries(unit, reading));
  const goesOn = (names.length > 0 || leavesRowOpen(unit, frame, joins)) && (!stays || renames);
  if (!isPicked && !startsAfresh && !(repeated >= 0 && (isCompared || goesOn))) return undefined;

  const hasFigure = unit.mentions.some(({ isNaming }) => !isNaming);
  const holds = (old: Mention, at: number): boolean => {
    const isAbove = reading.scope.includes(old);
    if (repeated >= 0 && at >= repeated && (!isAbove || sharesColumn(old))) return false;
    const isOwn = old.first === reading.tokens[old.first.at] && old.first.clause === clause.index;
    if (!isPicked && (isAbove || (isOwn && !isCompared && (old.isNaming || !hasFigure)))) return true;
    return old.isNaming && agree(isPicked || names.length === 0 ? unit.mentions : names, [old], joins);
  };
  return frame.mentions.filter(holds);
}

class Framer {
  /** The frames that the next unit speaks of. Several, after "Alder and Birch". */
  private open: Frame[];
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
    if (this.speaksOfMany(clause)) this.open = [{ mentions: [...this.reading.scope] }];
    else if (
      clause.tokens.some(
        (token) => token.is("plural") && token.at < (clause.finite?.at ?? 0) && token.role !== "universal",
      )
    )
      this.takeUpMany(clause);
    else if (clause.subject.length > 0) this.open = this.open.slice(-1);
    for (let at = 0; at < units.length; at++) {
      const unit = units[at] as Unit;
      const isSubject = (unit.mentions[0]?.first.at ?? Number.POSITIVE_INFINITY) < (clause.finite?.at ?? -1);
      const targets = isSubject ? this.open.slice(-1) : this.open;
      const agrees = targets.every((frame) => agree(unit.mentions, frame.mentions, this.joins));
      const filled = units
        .slice(at)
        .filter(({ mentions }) => mentions.length > 0)
        .slice(0, this.conjuncts.length);
      if ((!agrees || !unit.mentions.some(({ binds }) => binds)) && unit === filled[0] && this.deal(filled))
        at = units.indexOf(filled.at(-1) as Unit);
      else if (agrees) this.assert(unit, targets);
      else
        this.change(
          unit,
          targets,
          isSubject,
          !units.slice(0, at).some(({ mentions }) => mentions.some(({ binds }) => binds)),
        );
    }
  }

  get frames(): readonly Frame[] {
    return this.open;
  }

  /** "They" are the rows that the last sentence named, unless that was one company or person. */
  private takeUpMany({ index }: Clause): void {
    const named = [...new Set(this.reading.context.previous?.frames.flat())];
    const isList = this.reading.tokens.some(({ key }) => key === "respectively");
    if (index === 0 && named.length > 1 && isList)
      this.open = named.map(({ mentions }) => ({ mentions: mentions.filter(({ binds }) => binds) }));
    if (this.open.length > 1) this.conjuncts = this.open;
  }

  /** A tally says which rows it means itself. */
  private speaksOfMany({ index, finite }: Clause): boolean {
    return this.reading.claims.some(
      (claim) =>
        claim.kind === "tally" &&
        claim.quantity !== "only" &&
        claim.word.clause === index &&
        claim.word.at <= (finite?.at ?? claim.word.at) + 1 &&
        !this.reading.mentionsIn(index).some((mention) => isNaming(mention) && mention.first.at < claim.word.at),
    );
  }

  private assert({ mentions, phrase }: Unit, frames: readonly Frame[]): void {
    for (const frame of frames) {
      frame.mentions.push(...mentions);
      for (const mention of mentions) mention.frames.push(frame);
    }
    this.reading.frames[phrase] = [...new Set([...(this.reading.frames[phrase] ?? []), ...frames])];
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
    if (
      !isList ||
      namesAnew ||
      !(
        this.reading.tokens.some(({ key }) => key === "respectively") ||
        (this.open.length > 1 && agree(first.mentions, (conjuncts[0] as Frame).mentions, this.joins))
      )
    )
      return false;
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
    this.open = isSubject && !opensClause ? [...this.open, frame] : [frame];
  }
}

/** The frames that a statement opens with: those of the one before it, or of what it stands under. */
function carriedInto({ context: { parent, previous, question }, statement, scope, facts }: Reading): readonly Frame[] {
  const isSibling =
    previous && previous !== parent && previous.context.parent === parent && statement.block.kind !== "row";
  const source = isSibling || (previous && !parent && statement.block.kind === "line") ? previous : undefined;
  const isSound = ({ mentions }: Frame): boolean => agree(mentions, [], facts.joins);
  const frames = (source ?? (scope.length > 0 ? undefined : question))?.open.filter(isSound) ?? [];
  const carried = frames.map(({ mentions }) => ({ mentions: mentions.filter((mention) => mention.binds) }));
  return carried.length > 0 ? carried : [{ mentions: [...scope] }];
}

export function readFrames(reading: Reading): void {
  const { parent } = reading.context;
  const [only, second] = parent?.open ?? [];
  const isSaidAbove = (mention: Mention): boolean =>
    parent?.mentions.includes(mention) === true ||
    parent?.filters.includes(mention) === true ||
    parent?.scope.includes(mention) === true;
  reading.scope = only && !second ? only.mentions.filter(isSaidAbove) : [];
  const framer = new Framer(reading, carriedInto(reading));
  for (const clause of reading.statement.clauses) framer.read(clause);
  reading.open = framer.frames;
}
