import type Big from "big.js";

export interface Operation {
  /** How many operands it takes, where that is fixed. */
  readonly arity?: number;
  /** Decimal places unless the call says otherwise. Without them the result is exact. */
  readonly places?: number;
  readonly label: string;
  /** Its label when the model picked only some of the rows. */
  readonly partLabel?: string;
  readonly synonyms: readonly string[];
  /** Its unit, where that is not its operands'. */
  readonly unit?: string;
  /** Between the names of two operands. */
  readonly joiner: string;
  /** A column for each operand's name, so that a sentence cannot swap them. */
  readonly roles?: readonly string[];
  formula(values: readonly string[]): string;
  /** As a fraction, so that it is rounded once. */
  apply(values: readonly [Big, Big, ...Big[]]): readonly [Big, Big | number];
}

const total = (values: readonly Big[]): Big => values.reduce((sum, value) => sum.plus(value));

export const OPERATIONS = {
  sum: {
    label: "total",
    partLabel: "combined",
    synonyms: ["sum", "combined", "together"],
    joiner: "and",
    formula: (values) => values.join(" + "),
    apply: (values) => [total(values), 1],
  },
  average: {
    places: 2,
    label: "average",
    partLabel: "partial average",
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
    joiner: "divided by",
    formula: ([a, b]) => `${a} / ${b}`,
    apply: ([a, b]) => [a, b],
  },
  percent_change: {
    arity: 2,
    places: 2,
    label: "percent change",
    synonyms: ["change"],
    unit: "%",
    roles: ["start", "end"],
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
