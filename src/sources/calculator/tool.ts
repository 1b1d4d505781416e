import Big from "big.js";
import { z } from "zod";
import type { Evidence, TableEvidence } from "../../gate/contract.js";
import { invalidArguments, parseArguments } from "../arguments.js";
import { cellBoxesFor } from "../documents/boxes.js";
import type { TableLocation } from "../documents/contract.js";
import { usesDecimalComma } from "../files/spelling.js";
import { isInCents } from "../money.js";
import { describeResult, distinct } from "./label.js";
import { type Operand, resolveOperands } from "./operands.js";
import { OPERATIONS, type Operation } from "./operations.js";

export const CALCULATOR_OPERANDS =
  "For difference and ratio, give the first then the second. For change and percent_change, the old then the new. " +
  "For share, the part, then the total's cell or the whole column.";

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
    .describe(CALCULATOR_OPERANDS),
  places: z.int().min(-12).max(12).nullish().describe("Decimal places to round to. -3 is thousands."),
});

export const CALCULATOR_DESCRIPTION =
  "Exact arithmetic on cells that were fetched in this turn. Use it for every total, average, difference, ratio, " +
  "change, share or rounded figure: one that you work out yourself is withheld.";

function divide([dividend, divisor]: readonly [Big, Big | number], places: number): string {
  if (new Big(divisor).eq(0)) throw invalidArguments("That divides by zero.");
  const Rounding = Big();
  Rounding.DP = 0;
  const steps = new Rounding(dividend.times(`1e${places}`).toFixed()).div(new Big(divisor).toFixed());
  return new Big(steps.toFixed()).times(`1e${-places}`).plus(0).toFixed(Math.max(0, places));
}

function checkOperands(operands: readonly Operand[], operation: Operation): void {
  const { arity, unit } = operation;
  // A share's part is in its whole too.
  const counted = operation === OPERATIONS.share ? operands.slice(1) : operands;
  if (arity === undefined ? counted.length === 0 : counted.length !== arity) {
    throw invalidArguments(
      `That operation takes ${arity ?? (counted === operands ? "one or more" : "two or more")} cells.`,
    );
  }
  if (distinct(counted.map(({ table, row, column }) => `${table.id} ${row} ${column.name}`)).length < counted.length) {
    throw invalidArguments("A cell can be used once in a calculation.");
  }
  // A ratio may be of unlike things, such as dollars to a head.
  if (unit !== "" && distinct(operands.map((operand) => `${operand.unit} ${isInCents(operand.column)}`)).length > 1) {
    throw invalidArguments("The cells have different units.");
  }
  if (distinct(operands.map(({ scale }) => scale)).length > 1)
    throw invalidArguments("The cells have different scales.");
}

/** Where the cells are, if they are from documents. A viewer opens one file, so the boxes are those in the first. */
function locationOf(operands: readonly Operand[]): TableLocation | undefined {
  const location = operands[0]?.table.location as TableLocation | undefined;
  if (!location) return undefined;
  const { cells: _cells, ...place } = location;
  const inFile = operands.filter(({ table }) => table.location?.sha256 === place.sha256);
  return {
    ...place,
    operands: inFile.flatMap(({ table, row, column }) => cellBoxesFor(table, { row, column: column.name })),
  };
}

/** The model chooses an operation and cells. Every word and number of the result comes from this code or from them. */
export function calculate(input: unknown, evidence: readonly Evidence[], locale?: string): TableEvidence {
  const call = parseArguments("calculate", calculatorSchema, input);
  const operation: Operation = OPERATIONS[call.operation];
  const resolved = call.operands.map((reference) => resolveOperands(reference, evidence, usesDecimalComma(locale)));
  if (call.operation === "share" && resolved[0]?.length !== 1) throw invalidArguments("A share's part is one cell.");
  const operands = resolved.flat();
  checkOperands(operands, operation);
  const values = operands.map(({ value }) => value);
  const places = call.places ?? operation.places;
  const exactPlaces = operands.reduce((most, operand) => Math.max(most, operand.places), 0);
  const result = divide(operation.apply(values as [Big, Big]), places ?? exactPlaces);
  const formula = operation.formula(values.map((value) => (value.lt(0) ? `(${value.toFixed()})` : value.toFixed())));
  // A total that was rounded is not the total, and its name says so.
  const isRounded = call.operation !== "round" && (call.places ?? Infinity) < (operation.places ? 0 : exactPlaces);
  const { columns, cells, args } = describeResult(operands, operation, { isRounded, sign: new Big(result).cmp(0) });
  const scale = operation.unit === undefined && operands[0]?.scale;
  const location = locationOf(operands);
  return {
    kind: "table",
    id: "calculation",
    template: "calculate",
    ...(scale && { title: `In ${scale}` }),
    ...(location && { location }),
    columns,
    rows: [[...cells, result]],
    args: { ...args, formula: places === undefined ? formula : `round(${formula}, ${places})` },
  };
}
