/** A flag holds, a column is set, or a row does not have a value. */
import type { StateClaim } from "../claims/claim.js";
import { saysLack } from "../claims/denials.js";
import { intersect, type Mention, type Option } from "../claims/mention.js";
import type { Reading } from "../claims/reading.js";
import { isSupposed, saysNo, truthOf } from "../claims/states.js";
import type { Field } from "../evidence/relation.js";
import type { Token } from "../values/token.js";
import { checkQualifiers } from "./cell-words.js";
import type { Ledger } from "./ledger.js";
import { isBorneOut } from "./none.js";
import { rowsAbout } from "./status.js";

type Standing = "proved" | "refuted" | "empty" | "unsure";

/** An empty cell bears out "no date" and "not recorded". It is never a false, or a zero. */
function standingOfDenial(mention: Mention, option: Option, rows: readonly number[], reading: Reading): Standing {
  const { field } = option;
  if (mention.kind !== "state") return intersect(option.rows, rows).length > 0 ? "refuted" : "proved";
  if (!rows.every((row) => saysNo(field, row))) return field.kind === "boolean" ? "refuted" : "unsure";
  const isAboutRecord = reading.clauseOf(mention.first).tokens.some((token) => token.is("recording"));
  // "The check found no match" says more than that no check is recorded.
  const { content } = reading.clauseOf(mention.first);
  const saysMore = content.some(
    (token) =>
      (token.is("pure-force") && !reading.mentions.some(({ tokens }) => tokens.includes(token))) ||
      (token.negator === mention.denial &&
        !token.verb &&
        !token.lead &&
        !mention.first.negator &&
        !token.is("datum") &&
        !token.is("adverb") &&
        !reading.labels[token.at]?.length),
  );
  const needsValue = saysMore || field.kind === "boolean" || mention.denial?.key === "never";
  return needsValue && !isAboutRecord && rows.some((row) => truthOf(field, row) === undefined) ? "empty" : "proved";
}

function standingOfState(mention: Mention, { field }: Option, rows: readonly number[], reading: Reading): Standing {
  const isAsserted = field.kind === "boolean" || mention.last.at >= (reading.clauseOf(mention.first).finite?.at ?? 0);
  const isRefused = (row: number): boolean =>
    field.kind === "text" &&
    !field.heading.last.has("standing") &&
    saysNo(field, row) &&
    !reading.mentions.some((one) => one.kind === "name" && one.isIn(field));
  if (rows.some((row) => (isAsserted ? truthOf(field, row) && !isRefused(row) : field.raw(row) != null)))
    return "proved";
  if (rows.every((row) => truthOf(field, row) === undefined)) return "empty";
  return field.kind === "boolean" ? "refuted" : "unsure";
}

/** A word that only brushes a column's name claims it if it is what the clause asserts, and nothing else explains it. */
function isInPassing(mention: Mention, standing: Standing, { reading, cells }: Ledger): boolean {
  const clause = reading.clauseOf(mention.first);
  const { predicate, finite, modal } = clause;
  const isExplained = cells.some(
    ({ token, field }) =>
      mention.tokens.includes(token) && mention.options.some((option) => option.field.relation === field.relation),
  );
  if (isExplained || reading.statement.leads || mention.first.negator) return true;
  // After the verb, a false flag's own word needs something that denies it.
  const isOwnWord = mention.options.every(({ field }) =>
    field.heading.terms.some(({ key, bits }) => bits && mention.tokens.some((token) => token.key === key)),
  );
  const isDenied = clause.tokens.some((token) => saysLack(token) || token.is("denying") || token.is("unfinished"));
  if (standing === "refuted" && isOwnWord && !isDenied && finite && mention.first.at > finite.at) return false;
  if (modal) return true;
  if (mention.tokens.includes(predicate as Mention["first"])) return false;
  const isObject = mention.last.at > (finite?.at ?? -1) && !mention.last.lead && !mention.last.verb;
  return standing !== "empty" || !isObject || (!!predicate?.isContent && !predicate.word?.list);
}

/** What is supposed, bidden or awaited is not said to be so. */
function isUnreal({ first, denial, options }: Mention, reading: Reading): boolean {
  const clause = reading.clauseOf(first);
  const isDeed = options.every(
    ({ field }) => field.heading.terms.at(-1)?.word?.form === "past" && !field.heading.own.has("needing"),
  );
  const awaits = (token: Token): boolean =>
    (token.is("awaiting") || (isDeed && (token.is("needing") || token.role === "must"))) &&
    token.phrase === first.phrase &&
    token.at < first.at;
  return isSupposed(clause) || (!denial && (clause.isImperative || clause.tokens.some(awaits)));
}

const ABLE = /..[ai]ble$/;

/** What is `paid` is not what is payable or can be paid, and what is `callable` has not been called. */
function checkPossible({ last, denial }: Mention, { heading, name }: Field, ledger: Ledger): void {
  const { modal, finite } = ledger.reading.clauseOf(last);
  const own = heading.terms.findLast(({ part, key }) => part === "name" && key[0] === last.key[0]);
  const isPossible = (modal === "may" && finite?.key !== "could") || ABLE.test(last.key);
  const isAltered = ABLE.test(own?.key ?? "")
    ? last.word?.form === "past" && !modal && !denial
    : own?.word?.form === "past" && isPossible && heading.qualifiers.length === 0 && !heading.own.has("switch");
  if (isAltered)
    ledger.doubt("modal-mismatch", last, () => `This rests on ${name}, which does not say "${last.text}".`);
}

export function evaluateState({ mention, frame }: StateClaim, ledger: Ledger): void {
  const { reading } = ledger;
  const { denial, first, kind } = mention;
  ledger.account(mention.tokens);
  const others = frame.mentions.filter((one) => one !== mention);
  const places = mention.options.map((option) => {
    const { relation } = option.field;
    const rows = rowsAbout(relation, others, first, reading);
    // A whole list with no such row bears out a denial.
    const unlisted = denial && kind === "state" && relation.envelope.complete && relation.rows.length > 0;
    const standing =
      rows.length > 0 ||
      (unlisted &&
        frame.mentions.every((one) => !one.binds || one.options.every(({ field }) => field.relation !== relation)))
        ? (denial ? standingOfDenial : standingOfState)(mention, option, rows, reading)
        : "unsure";
    return { field: option.field, rows, standing };
  });
  // A name must be absent from each place that it could mean. A column need only be one of those that its words fit.
  const place = places.find(({ standing }) => (standing === "proved") === (kind === "state")) ?? places[0];
  if (!place || (kind === "state" && isUnreal(mention, reading))) return;
  const { field, rows, standing } = place;
  const { relation } = field;
  const isPredicate = mention.tokens.some((token) => token.verb || token === reading.clauseOf(token).predicate);
  if (denial || field.kind === "boolean" || isPredicate) ledger.factual.add(first.clause);
  if (standing === "proved" || (denial && isCounted(first.clause, reading))) {
    if (denial && rows.length === relation.rows.length && !relation.envelope.complete && rows.length > 1)
      ledger.doubt("incomplete-result", mention, () => `${relation.item.id} is cut off, so a later row may have this.`);
    if (field.kind === "boolean") checkPossible(mention, field, ledger);
    if (!denial && isPredicate) checkQualifiers(field, mention, ledger);
    if (denial || field.kind === "boolean") ledger.trace(mention, relation.place(rows[0] ?? 0, field), true);
    return;
  }
  if (mention.isLoose && !denial && isInPassing(mention, standing, ledger)) return;
  // A word that only brushes one column may deny another.
  if (mention.isLoose && denial && kind === "state" && standing !== "empty" && isBorneOut(denial, ledger)) return;
  const isNamedExactly = field.heading.terms.every(
    ({ bits, key }) => bits === 0 || mention.tokens.some((token) => token.key === key),
  );
  // Another denial or exception may be what the flag stands under.
  const isPlain = !reading.tokens.some(
    (token) =>
      token !== denial &&
      (token.role === "negator" || token.role === "only" || token.role === "universal" || token.is("denying")),
  );
  const isSure = standing === "refuted" && rows.length === 1 && places.length === 1 && kind === "state";
  ledger.report(isSure && isNamedExactly && isPlain && !mention.isLoose, "polarity-mismatch", mention, () =>
    rows.length === 1
      ? `${field.name} is ${field.raw(rows[0] as number) ?? "empty"}.`
      : `${rows.length} rows fit, and ${field.name} does not bear this out for them.`,
  );
}

/** In "two have not paid" and "none has paid", the tally answers for the denial. */
const isCounted = (clause: number, { claims }: Reading): boolean =>
  claims.some((claim) =>
    claim.kind === "tally"
      ? claim.quantity !== "only" && claim.word.clause === clause
      : claim.kind === "value" &&
        claim.mention.kind === "figure" &&
        claim.mention.options.length === 0 &&
        claim.mention.first.clause === clause,
  );
