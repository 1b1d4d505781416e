/** Finds the columns that a statement names with no value, and what each negator denies. */
import type { Field } from "../evidence/relation.js";
import { best } from "../lists.js";
import { AFFINITY } from "../rulebook/affinity.js";
import type { Clause } from "../syntax/clauses.js";
import type { Token } from "../values/token.js";
import { Mention } from "./mention.js";
import type { Reading } from "./reading.js";

/** What one phrase or clause says of a column's name. */
interface Naming {
  readonly field: Field;
  readonly tokens: Token[];
  bits: number;
  strength: number;
  opposite: Token | undefined;
}

/** Whether a cell says yes, or has something: undefined for an empty one, which is neither. */
export function truthOf(field: Field, row: number): boolean | undefined {
  const raw = field.raw(row);
  if (typeof raw === "boolean") return raw;
  const { kind, truth, tokens } = field.read(row);
  if (kind === "null") return undefined;
  const [only] = tokens;
  return truth && only?.key !== "0" && !(tokens.length === 1 && (only?.role === "negator" || only?.is("switched-off")));
}

function namingsIn(tokens: readonly Token[], { labels }: Reading): Naming[] {
  const namings = new Map<Field, Naming>();
  for (const token of tokens) {
    for (const {
      owner: { field, term },
      affinity,
    } of labels[token.at] ?? []) {
      const naming = namings.get(field) ?? { field, tokens: [], bits: 0, strength: 0, opposite: undefined };
      namings.set(field, naming);
      if (naming.tokens.at(-1) === token) continue;
      naming.tokens.push(token);
      naming.bits |= term.bits;
      naming.strength +=
        (affinity === AFFINITY.opposite ? AFFINITY.synonym : affinity) * (term.part === "name" ? 2 : 1);
      if (affinity === AFFINITY.opposite) naming.opposite = token;
    }
  }
  return [...namings.values()].filter(({ bits }) => bits !== 0);
}

const merit = ({ field, bits, strength }: Naming): number =>
  strength * 4 + (bits === field.heading.bits ? 2 : 0) + Number(field.kind === "boolean");

/** A word beside a value is that value's label, and claims nothing itself. */
function labelsAValue({ at, phrase }: Token, { labels }: Reading, values: readonly Mention[]): boolean {
  return values.some(
    ({ options, first, kind }) =>
      (first.phrase === phrase || (kind !== "name" && first.phrase === phrase + 1)) &&
      labels[at]?.some(
        ({ owner, affinity }) =>
          affinity > 0 &&
          (options.some(({ field }) => field === owner.field) || (first.bound && owner.field.kind === "number")),
      ),
  );
}

/** A flag is claimed by its whole name or as the predicate, and not by a noun that only shares a word with it. */
function assertsFlag({ field, bits, tokens }: Naming, { predicate, subject, finite, content }: Clause): boolean {
  const isSubject = tokens.every((token) => subject.includes(token));
  if (isSubject && finite)
    return (
      bits === field.heading.bits &&
      (!predicate?.isContent || predicate.is("switch") || predicate.word?.list !== undefined) &&
      !content.some((token) => token.is("recording") && !token.verb && !tokens.includes(token))
    );
  return (
    bits === field.heading.bits ||
    (tokens.includes(predicate as Token) &&
      !content.some(({ at, word, group }) => word && !word.list && group === (predicate as Token).group + 1 && at > 0))
  );
}

function statesIn(clause: Clause, reading: Reading, isFree: (token: Token) => boolean): Mention[] {
  const values = reading.mentionsIn(clause.index).filter(({ isLoose, kind }) => !isLoose || kind !== "name");
  const words = clause.content.filter(
    (token) => isFree(token) && reading.labels[token.at]?.length && !labelsAValue(token, reading, values),
  );
  const states: Mention[] = [];
  for (const token of words) {
    if (states.some(({ tokens }) => tokens.includes(token))) continue;
    const near = clause.content.filter((other) => other.phrase === token.phrase);
    const namings = best(
      namingsIn(near, reading).filter(({ tokens }) => tokens.includes(token)),
      merit,
    );
    const [naming] = namings;
    const isFlag = namings.every(({ field }) => field.kind === "boolean");
    if (naming?.field.relation.rows.length === 0) continue;
    if (
      !naming ||
      (naming.opposite && !isFlag) ||
      naming.tokens.every((word) =>
        reading.labels[word.at]?.every(
          ({ affinity }) =>
            affinity < (word.word?.list ? AFFINITY.kin : isFlag || word.negator ? AFFINITY.opposite : AFFINITY.synonym),
        ),
      )
    )
      continue;
    const options = namings.map(({ field }) => ({
      field,
      rows: isFlag ? field.relation.allRows.filter((row) => truthOf(field, row)) : [],
    }));
    const state = new Mention("state", naming.tokens, options);
    state.isLoose = !isFlag || !assertsFlag(naming, clause);
    state.denial = naming.opposite;
    states.push(state);
  }
  return states;
}

/** What a negator is about: the first thing in its scope that is not just where or when, or else the subject. */
function focusOf(negator: Token, phrase: number, mentions: readonly Mention[], reading: Reading): Mention | undefined {
  const inScope = mentions.filter(({ tokens }) =>
    tokens.some((token) => token.negator === negator && token.phrase === phrase),
  );
  const clause = reading.clauseOf(negator);
  const isTelling = (mention: Mention): boolean => mention.kind === "state" || !mention.isLoose;
  const isFlag = (mention: Mention): boolean => mention.kind === "state" && !mention.isLoose;
  const said = inScope.filter(
    ({ last }) => last.at > (clause.finite?.at ?? -1) && (!last.lead || last.lead.at < negator.at + 3),
  );
  const subject =
    phrase === negator.phrase
      ? mentions.findLast(({ kind, first }) => kind === "state" && first.at < negator.at && first.phrase === phrase)
      : undefined;
  return (
    said.find(isFlag) ??
    inScope.find(isFlag) ??
    said.find(isTelling) ??
    inScope.find(({ kind }) => kind === "state") ??
    subject ??
    inScope.find(isTelling) ??
    inScope[0]
  );
}

/** The cell has the negator too, as "Not started" does. */
function isInCell(negator: Token, mentions: readonly Mention[]): boolean {
  return mentions.some(
    ({ tokens, options }) =>
      tokens.includes(negator) ||
      (tokens.some((token) => token.negator === negator) &&
        options.some(({ said }) => said?.some((word) => word.negator))),
  );
}

function applyDenials(clause: Clause, reading: Reading, isFree: (token: Token) => boolean): void {
  const mentions = reading.mentionsIn(clause.index);
  for (const token of clause.tokens) {
    const isSuffix = token.key === "free" && reading.tokens[token.at - 1]?.key === "-";
    const isOff =
      (token.is("switched-off") || isSuffix) &&
      token.role !== "negator" &&
      !mentions.some(({ tokens }) => tokens.includes(token));
    if ((token.role !== "negator" && !isOff) || !isFree(token) || token.absorbed) continue;
    if (isInCell(token, mentions)) reading.accounted[token.at] = true;
    if (reading.accounted[token.at]) continue;
    const phrases = new Set([
      token.phrase,
      ...clause.tokens.filter(({ negator }) => negator === token).map(({ phrase }) => phrase),
    ]);
    for (const phrase of phrases) {
      const states = mentions.filter(({ kind }) => kind === "state");
      const focus = isOff
        ? (states.findLast(({ first }) => first.at < token.at) ?? states[0])
        : focusOf(token, phrase, mentions, reading);
      if (!focus) continue;
      // "Autopay and alerts are off".
      const isSubject = !isSuffix && clause.subject.includes(focus.last) && token.at > focus.last.at;
      for (const denied of isSubject
        ? states.filter(
            (state) =>
              state === focus || (clause.subject.includes(state.last) && state.last.phrase !== focus.last.phrase),
          )
        : [focus])
        denied.denial = denied.denial ? undefined : token;
      reading.accounted[token.at] = true;
    }
  }
}

/** "Alder is approved; Birch is not" says of Birch what was last said of Alder. */
function addElided({ finite, predicate, content, tokens, index, link }: Clause, reading: Reading): void {
  if (
    !finite ||
    predicate?.isContent ||
    link === "relative" ||
    link === "condition" ||
    content.some(({ at }) => at > finite.at) ||
    tokens.at(-1)?.key === ":" ||
    reading.statement.leads
  )
    return;
  const isPredicate = ({ kind, isLoose, last }: Mention, of: Reading): boolean =>
    (kind === "state" || kind === "name") && !isLoose && last.at >= (of.clauseOf(last).finite?.at ?? 0);
  const { previous } = reading.context;
  const said =
    reading.mentions.findLast((mention) => mention.first.clause < index && isPredicate(mention, reading)) ??
    previous?.mentions.findLast((mention) => isPredicate(mention, previous));
  const negator = tokens.find(({ role, at }) => role === "negator" && !reading.accounted[at]);
  if (!said || !reading.mentionsIn(index).some(({ kind }) => kind !== "state")) return;
  const elided = new Mention(
    said.kind,
    [finite],
    said.options.map(({ field, rows }) => ({ field, rows })),
  );
  elided.denial = negator;
  if (negator) reading.accounted[negator.at] = true;
  reading.mentions.push(elided);
  reading.mentions.sort((a, b) => a.first.at - b.first.at);
}

export function addStates(reading: Reading, isFree: (token: Token) => boolean): void {
  for (const clause of reading.statement.clauses) {
    const taken = new Set(reading.mentions.flatMap(({ tokens, isLoose }) => (isLoose ? [] : tokens)));
    reading.mentions.push(...statesIn(clause, reading, (token) => isFree(token) && !taken.has(token)));
    reading.mentions.sort((a, b) => a.first.at - b.first.at);
    applyDenials(clause, reading, isFree);
    addElided(clause, reading);
  }
}
