import Big from "big.js";
import { z } from "zod";
import type { Evidence, TableEvidence } from "../../gate/contract.js";
import { invalidArguments, parseArguments } from "../arguments.js";
import { type Operand, resolveOperands } from "./operands.js";

interface Operation {
  /** How many operands it takes, where that is fixed. */
  readonly arity?: number;
  /** Decimal places unless the call says otherwise. Without them the result is exact. */
  readonly places?: number;
  readonly label: string;
  readonly synonyms: readonly string[];
  /** Its unit, where that is not its operands'. */
  readonly unit?: string;
  /** Between the names of two operands. */
  readonly joiner: string;
  formula(values: readonly string[]): string;
  /** As a fraction, so that it is rounded once. */
  apply(values: readonly [Big, Big, ...Big[]]): readonly [Big, Big | number];
}

const total = (values: readonly Big[]): Big => values.reduce((sum, value) => sum.plus(value));

const OPERATIONS = {
  sum: {
    label: "total",
    synonyms: ["sum", "combined", "together"],
    joiner: "and",
    formula: (values) => values.join(" + "),
    apply: (values) => [total(values), 1],
  },
  average: {
    places: 2,
    label: "average",
    synonyms: ["mean"],
    joiner: "and",
    formula: (values) => `(${values.join(" + ")}) / ${values.length}`,
    apply: (values) => [total(values), values.length],
  },
  difference: {
    arity: 2,
    label: "difference",
    synonyms: ["gap"],
    joiner: "minus",
    formula: ([a, b]) => `${a} - ${b}`,
    apply: ([a, b]) => [a.minus(b), 1],
  },
  ratio: {
    arity: 2,
    places: 4,
    label: "ratio",
    synonyms: [],
    unit: "",
    joiner: "to",
    formula: ([a, b]) => `${a} / ${b}`,
    apply: ([a, b]) => [a, b],
  },
  percent_change: {
    arity: 2,
    places: 2,
    label: "percent change",
    synonyms: ["change"],
    unit: "%",
    joiner: "to",
    formula: ([a, b]) => `(${b} - ${a}) / abs(${a}) * 100`,
    apply: ([a, b]) => [b.minus(a).times(100), a.abs()],
  },
  round: {
    arity: 1,
    places: 0,
    label: "rounded",
    synonyms: [],
    joiner: "",
    formula: ([a]) => `${a}`,
    apply: ([a]) => [a, 1],
  },
} satisfies Record<string, Operation>;

export const calculatorSchema = z.strictObject({
  operation: z.enum(Object.keys(OPERATIONS) as (keyof typeof OPERATIONS)[]),
  operands: z
    .array(
      z.strictObject({
        row: z.int().optional().describe("The row's number: 2 for [2]."),
        source: z.string().optional().describe("In place of row, a source id: every row of it."),
        column: z.string(),
      }),
    )
    .min(1)
    .max(1000)
    .describe("For difference and ratio, first then second. For percent_change, old then new."),
  places: z.int().min(-12).max(12).optional().describe("Decimal places to round to. -3 is thousands."),
});

export const CALCULATOR_DESCRIPTION =
  "Exact arithmetic on cells that were fetched in this turn. Use it for every total, average, difference, ratio, " +
  "percent change or rounded figure: one that you work out yourself is withheld.";

const distinct = <T>(values: readonly T[]): T[] => [...new Set(values)];

function divide([dividend, divisor]: readonly [Big, Big | number], places: number | undefined): string {
  if (new Big(divisor).eq(0)) throw invalidArguments("That divides by zero.");
  if (places === undefined) return dividend.toFixed();
  const Rounding = Big();
  Rounding.DP = 0;
  const steps = new Rounding(dividend.times(`1e${places}`).toFixed()).div(new Big(divisor).toFixed());
  return new Big(steps.toFixed()).times(`1e${-places}`).plus(0).toFixed(Math.max(0, places));
}

function checkOperands(operands: readonly Operand[], { arity, unit }: Operation): void {
  if (arity === undefined ? operands.length === 0 : operands.length !== arity) {
    throw invalidArguments(`That operation takes ${arity ?? "one or more"} cells.`);
  }
  if (
    distinct(operands.map(({ table, row, column }) => `${table.id} ${row} ${column.name}`)).length < operands.length
  ) {
    throw invalidArguments("A cell can be used once in a calculation.");
  }
  // A ratio may be of unlike things, such as dollars to a head.
  if (unit !== "" && distinct(operands.map((operand) => operand.unit)).length > 1) {
    throw invalidArguments("The cells have different units.");
  }
}

/** Whose figure it is. A whole result is named by its query, and anything less by each of its rows. */
function scopeOf(operands: readonly Operand[], { joiner, arity }: Operation): string {
  const [{ table }] = operands as [Operand];
  const rows = distinct(operands.map((operand) => `${operand.table.id} ${operand.row}`));
  const isWhole = operands.every((operand) => operand.table === table) && rows.length === table.rows.length;
  const query = ({ title, template, id, args = {} }: TableEvidence): string =>
    [title ?? template ?? id, ...Object.entries(args).flat()].join(" ").replaceAll("_", " ");
  if (arity === undefined && isWhole && rows.length > 3 && !table.truncated) return `all ${query(table)}`;
  const names = operands.map((operand) => operand.subject ?? query(operand.table));
  return (rows.length === 1 ? distinct(names) : names).join(` ${joiner} `);
}

/** The model chooses an operation and cells. Every word and number of the result comes from this code or from them. */
export function calculate(input: unknown, evidence: readonly Evidence[]): TableEvidence {
  const call = parseArguments("calculate", calculatorSchema, input);
  const operation: Operation = OPERATIONS[call.operation];
  const operands = call.operands.flatMap((reference) => resolveOperands(reference, evidence));
  checkOperands(operands, operation);
  const values = operands.map(({ value }) => value);
  const places = call.places ?? operation.places;
  const result = divide(operation.apply(values as [Big, Big]), places);
  const [first, second] = operands as [Operand, Operand?];
  const perUnit = first.unit === second?.unit ? "" : [first.unit, second?.unit].filter(Boolean).join("/");
  const unit = operation.unit === "" ? (second?.unit && first.unit ? perUnit : "") : (operation.unit ?? first.unit);
  const measure = distinct(operands.map(({ column }) => column.name.replaceAll("_", " "))).join(
    ` ${operation.joiner} `,
  );
  // A total that was rounded is not the total, and its name says so.
  const isRounded = call.places !== undefined && call.places < 0 && call.operation !== "round";
  const name = `${isRounded ? "rounded " : ""}${operation.label} ${measure}`.replaceAll(" ", "_");
  const formula = operation.formula(values.map((value) => (value.lt(0) ? `(${value.toFixed()})` : value.toFixed())));
  return {
    kind: "table",
    id: "calculation",
    template: "calculate",
    columns: ["of", { name, ...(unit && { unit }), synonyms: operation.synonyms.map((word) => `${word} ${measure}`) }],
    rows: [[scopeOf(operands, operation), result]],
    args: { formula: places === undefined ? formula : `round(${formula}, ${places})` },
  };
}
