/** A flag holds, a column is set, or a row does not have a value. */
import type { StateClaim } from "../claims/claim.js";
import { intersect, type Mention, type Option, selectRows } from "../claims/mention.js";
import { truthOf } from "../claims/states.js";
import { checkQualifiers } from "./cell-words.js";
import type { Ledger } from "./ledger.js";

type Standing = "proved" | "refuted" | "empty" | "unsure";

/** An empty cell bears out "no date" and "not recorded". It is never a false, or a zero. */
function standingOfDenial(
  mention: Mention,
  { field, rows: holding }: Option,
  rows: readonly number[],
  { reading }: Ledger,
): Standing {
  if (mention.kind !== "state") return intersect(holding, rows).length > 0 ? "refuted" : "proved";
  const truths = rows.map((row) => truthOf(field, row));
  if (truths.includes(true)) return field.kind === "boolean" ? "refuted" : "unsure";
  const isAboutRecord = reading.clauseOf(mention.first).tokens.some((token) => token.is("recording"));
  return (field.kind === "boolean" || mention.denial?.key === "never") && truths.includes(undefined) && !isAboutRecord
    ? "empty"
    : "proved";
}

function standingOfState(mention: Mention, { field }: Option, rows: readonly number[], { reading }: Ledger): Standing {
  const isAsserted =
    field.kind === "boolean" ||
    mention.last.at >= (reading.clauseOf(mention.first).finite?.at ?? Number.POSITIVE_INFINITY);
  if (rows.some((row) => truthOf(field, row)) || (!isAsserted && rows.some((row) => field.raw(row) != null)))
    return "proved";
  return rows.every((row) => truthOf(field, row) === undefined)
    ? "empty"
    : field.kind === "boolean"
      ? "refuted"
      : "unsure";
}

export function evaluateState({ mention, frame }: StateClaim, ledger: Ledger): void {
  const { reading } = ledger;
  const { denial, first } = mention;
  ledger.account(mention.tokens);
  if (mention.options.length === 0)
    return ledger.doubt("unsupported-value", mention, () => `"${mention.text}" is not in the evidence.`);
  const isCounted = reading.claims.some(
    (claim) =>
      (claim.kind === "tally" && claim.quantity !== "only" && claim.word.clause === first.clause) ||
      (claim.kind === "value" &&
        claim.mention.kind === "figure" &&
        claim.mention.options.length === 0 &&
        claim.mention.first.clause === first.clause),
  );
  const places = mention.options.map((option) => {
    const rows = selectRows(option.field.relation, frame.mentions, reading.facts.joins, mention);
    return {
      field: option.field,
      rows,
      standing:
        rows.length === 0 ? "unsure" : (denial ? standingOfDenial : standingOfState)(mention, option, rows, ledger),
    };
  });
  // A name must be absent from each place that it could mean. A column need only be one of those that its words fit.
  const worst = places.find(({ standing }) => standing !== "proved");
  const place =
    (mention.kind === "state" ? places.find(({ standing }) => standing === "proved") : worst) ?? worst ?? places[0];
  if (!place) return;
  const { field, rows, standing } = place;
  const isPredicate = mention.tokens.some((token) => token.verb || token === reading.clauseOf(token).predicate);
  if (denial || field.kind === "boolean" || isPredicate) ledger.factual.add(first.clause);
  if (standing === "proved" || (isCounted && denial)) {
    if (denial && rows.length === field.relation.rows.length && !field.relation.envelope.complete && rows.length > 1)
      ledger.doubt(
        "incomplete-result",
        mention,
        () => `${field.relation.item.id} is cut off, so it cannot show that no row has this.`,
      );
    if (!denial && isPredicate) checkQualifiers(field, mention, ledger);
    if (denial || field.kind === "boolean") ledger.trace(mention, field.relation.place(rows[0] ?? 0, field), true);
    return;
  }
  if (!denial && mention.isLoose && (reading.statement.leads || (!isPredicate && standing !== "empty"))) return;
  const cell = () =>
    rows.length === 1
      ? `${field.name} is ${field.raw(rows[0] as number) ?? "empty"}`
      : `${rows.length} rows fit, and ${field.name} does not bear this out for them`;
  ledger.report(
    standing === "refuted" && rows.length === 1 && mention.kind === "state" && places.length === 1,
    "polarity-mismatch",
    mention,
    () => `${cell()}.`,
  );
}
