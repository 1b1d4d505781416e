import type { Statement } from "../../draft/statements.js";
import { wordSet } from "../../rulebook/grammar.js";
import { GAP } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import { conflict, conflictsWithAny, isConstraint } from "./conflict.js";
import { type Frame, isPeriod, isPronoun, isSubject } from "./frames.js";
import { isUniqueName, type Mention, type Parse } from "./mention.js";
import type { Records } from "./records.js";

const INDEFINITE = wordSet("a an another");
const CONTINUES_RANKING = wordSet("followed ahead than by");

/** Whether the mention is read from a relation that the frame's own are in, or are joined to. */
export function isRelated(mention: Mention, own: readonly Mention[], { joins }: Records): boolean {
  const stated = own.flatMap(({ options }) => options);
  if (stated.length === 0) return true;
  return mention.options.some(({ relation }) =>
    stated.some((option) => option.relation === relation || joins.between(option.relation, relation)),
  );
}

/** "In the Velotrex arm, …" holds for the whole sentence. */
function isFronted(parse: Parse, { first, token }: Mention): boolean {
  return parse.tokens[first] === token && token.phrase === 0 && parse.role(0) === "preposition";
}

function isRowName({ names, options }: Mention): boolean {
  return names && options.some(({ field }) => field?.kind === "text" && field.isUnique);
}

/** Decides what one frame takes over from the one before. */
export class Inheritance {
  private readonly own: readonly Mention[];
  /** The frame's tokens before its first mention. */
  private readonly opening: readonly Token[];
  private readonly pronoun: Token | undefined;
  private readonly isAboutSet: boolean;
  /** A pronoun ties it to the record before. */
  private readonly refersBack: boolean;
  /** It brings a subject of its own. */
  private readonly isFresh: boolean;

  constructor(
    private readonly parse: Parse,
    private readonly frame: Frame,
    statement: Statement,
    /** It is its statement's first frame. */
    private readonly isFirst: boolean,
    private readonly scope: readonly Mention[],
  ) {
    this.own = [...frame.own, ...frame.shared];
    this.opening = parse.tokens.slice(frame.from, Math.max(frame.from, frame.own[0]?.first ?? parse.tokens.length));
    this.pronoun = this.findPronoun();
    this.isAboutSet = !this.own.every(isConstraint) && (isFirst || this.opening.some(({ gap }) => gap >= GAP.clause));
    this.refersBack = this.pronoun !== undefined && !this.hasSubjectBefore(parse.tokens.indexOf(this.pronoun));
    this.isFresh = !this.refersBack && (this.isAboutSet || this.hasSubject() || this.introducesRow(statement));
  }

  /** It says something of a record without saying which, so the question may. */
  get lacksSubject(): boolean {
    return this.isFirst && !this.isAboutSet && !this.isFresh && this.own.length > 0;
  }

  /** The earlier mentions that still hold: those said before the first column that this frame gives anew. */
  from(focus: readonly Mention[]): Mention[] {
    const holds = this.ruleFor(focus);
    const kept = focus.filter((mention, at) => {
      if (this.scope.includes(mention) || (mention.kind === "presence" && !mention.negated)) return false;
      return this.isPeriodOfRanking(mention) || holds(mention, at);
    });
    return this.refersBack ? kept : kept.filter((mention) => isRelated(mention, this.own, this.parse.records));
  }

  private ruleFor(focus: readonly Mention[]): (mention: Mention, at: number) => boolean {
    const overridden = focus.filter((mention) => this.overrides(mention));
    const [replaced] = overridden;
    const cut = replaced ? focus.indexOf(replaced) : focus.length;
    if (this.isFresh) return (mention, at) => at < cut && this.outlivesSubject(mention, replaced !== undefined);
    if (replaced && overridden.some(({ names }) => names))
      return (mention, at) => at < cut && this.outlivesRow(mention, at, replaced);
    const names = focus.filter((mention) => isUniqueName(mention) && !overridden.includes(mention));
    const saysIt = this.pronoun?.key.startsWith("it") === true;
    return (mention, at) => {
      // A name is enough to find the row, so its figures need not be carried along.
      if (names.length > 0 && mention.kind !== "text" && !mention.names) return false;
      return at < cut || (saysIt && names.includes(mention));
    };
  }

  private overrides(mention: Mention): boolean {
    return conflictsWithAny(mention, this.own) || conflictsWithAny(mention, this.scope);
  }

  /** "In May, A led, followed by B" is still about May. */
  private isPeriodOfRanking(mention: Mention): boolean {
    if (this.isFirst || this.isAboutSet || !isPeriod(mention)) return false;
    return this.opening.some(({ key }) => CONTINUES_RANKING.has(key)) && !this.overrides(mention);
  }

  /** What still holds when the frame has a subject of its own, which may replace an earlier one. */
  private outlivesSubject(mention: Mention, isReplacement: boolean): boolean {
    if (this.isAboutSet) return false;
    if (!this.isFirst && (isPeriod(mention) || isFronted(this.parse, mention))) return true;
    return isReplacement && (isPeriod(mention) || this.isSharedSubject(mention));
  }

  /** After "Pellam had 5 in Q1", the subject of "In Q2, revenue was 6" is still Pellam. */
  private isSharedSubject({ kind }: Mention): boolean {
    return kind === "text" && !this.own.some((other) => other.kind === "text" && !isPeriod(other));
  }

  /** What still holds when the frame moves to another row. */
  private outlivesRow(mention: Mention, at: number, replaced: Mention): boolean {
    if (this.namesReplacedRow(mention, replaced)) return false;
    if (!this.isFirst) return true;
    return mention.names && (at === 0 || isPeriod(mention) || (mention.kind === "text" && mention.token.capital));
  }

  /** A row's name goes when its id is replaced by another row's. */
  private namesReplacedRow(mention: Mention, replaced: Mention): boolean {
    if (!isUniqueName(mention)) return false;
    const relation = mention.options[0]?.relation;
    return this.own.some(
      (other) => isUniqueName(other) && other.options[0]?.relation === relation && conflict(replaced, other),
    );
  }

  private findPronoun(): Token | undefined {
    const { parse, opening } = this;
    const start = this.isFirst ? parse.tokens.slice(0, Math.max(parse.verbs.get(0) ?? 0, opening.length) + 1) : opening;
    return start.find((token) => isPronoun(token) || token.key === "this");
  }

  private hasSubjectBefore(at: number): boolean {
    return this.frame.own.some((mention) => mention.first < at && isSubject(this.parse, mention));
  }

  /** A later frame's subject needs a verb of its own, or it is only the next item of a list. */
  private hasSubject(): boolean {
    const { parse, frame, isFirst } = this;
    const hasVerb = ({ token }: Mention): boolean => (parse.verbs.get(token.clause) ?? -1) >= frame.from;
    return frame.own.some((mention) => (isFirst || hasVerb(mention)) && isSubject(parse, mention));
  }

  /** A list item that names a row, or "Another open invoice…". */
  private introducesRow({ block, start }: Statement): boolean {
    if (!this.isFirst) return false;
    if (block.kind !== "line" && start === block.start && this.own.some(isRowName)) return true;
    return INDEFINITE.has(this.opening[0]?.key ?? "") && this.own.some(({ kind }) => kind === "text");
  }
}
