import Big from "big.js";
import { z } from "zod";
import type { Evidence, TableEvidence } from "../../gate/contract.js";
import { invalidArguments, parseArguments } from "../arguments.js";
import { describeResult, distinct } from "./label.js";
import { type Operand, resolveOperands } from "./operands.js";
import { OPERATIONS, type Operation } from "./operations.js";

export const calculatorSchema = z.strictObject({
  operation: z.enum(Object.keys(OPERATIONS) as (keyof typeof OPERATIONS)[]),
  operands: z
    .array(
      z.strictObject({
        row: z.int().nullish().describe("The row's number: 2 for [2]."),
        source: z.string().nullish().describe("In place of row, a source id: every row of it."),
        column: z.string(),
      }),
    )
    .min(1)
    .max(1000)
    .describe("For difference and ratio, first then second. For percent_change, old then new."),
  places: z.int().min(-12).max(12).nullish().describe("Decimal places to round to. -3 is thousands."),
});

export const CALCULATOR_DESCRIPTION =
  "Exact arithmetic on cells that were fetched in this turn. Use it for every total, average, difference, ratio, " +
  "percent change or rounded figure: one that you work out yourself is withheld.";

function divide([dividend, divisor]: readonly [Big, Big | number], places: number): string {
  if (new Big(divisor).eq(0)) throw invalidArguments("That divides by zero.");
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

/** The model chooses an operation and cells. Every word and number of the result comes from this code or from them. */
export function calculate(input: unknown, evidence: readonly Evidence[]): TableEvidence {
  const call = parseArguments("calculate", calculatorSchema, input);
  const operation: Operation = OPERATIONS[call.operation];
  const operands = call.operands.flatMap((reference) => resolveOperands(reference, evidence));
  checkOperands(operands, operation);
  const values = operands.map(({ value }) => value);
  const places = call.places ?? operation.places;
  const exactPlaces = operands.reduce((most, operand) => Math.max(most, operand.places), 0);
  const result = divide(operation.apply(values as [Big, Big]), places ?? exactPlaces);
  const formula = operation.formula(values.map((value) => (value.lt(0) ? `(${value.toFixed()})` : value.toFixed())));
  // A total that was rounded is not the total, and its name says so.
  const isRounded = call.operation !== "round" && (call.places ?? Infinity) < (operation.places ? 0 : exactPlaces);
  const { columns, cells, args } = describeResult(operands, operation, isRounded);
  return {
    kind: "table",
    id: "calculation",
    template: "calculate",
    columns,
    rows: [[...cells, result]],
    args: { ...args, formula: places === undefined ? formula : `round(${formula}, ${places})` },
  };
}
