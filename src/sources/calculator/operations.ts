import type Big from "big.js";

export interface Operation {
  /** How many operands it takes, where that is fixed. */
  readonly arity?: number;
  /** Decimal places unless the call says otherwise. Without them the result is exact. */
  readonly places?: number;
  /** Its result's name in plain words, given the names of its operands' columns: one, or two that differ. */
  name(measures: readonly string[], isPart: boolean): string;
  readonly synonyms: readonly string[];
  /** Further synonyms for a result above zero, and for one below. */
  readonly directions?: readonly [readonly string[], readonly string[]];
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

const all = (measures: readonly string[]): string => measures.join(" and ");
const naming = (label: string, measures: readonly string[], joiner: string): string =>
  measures.length > 0 ? `${label} ${measures.join(` ${joiner} `)}` : label.replace(/ (?:in|of)$/, "");
const DIRECTIONS = [
  ["increase", "growth", "rise", "grew", "rose"],
  ["decrease", "decline", "fall", "fell", "drop"],
] as const;

export const OPERATIONS = {
  sum: {
    name: (measures, isPart) =>
      `${isPart ? "combined" : "total"} ${all(measures)}`.replace(/^total total /i, "grand total "),
    synonyms: ["sum", "combined", "together"],
    joiner: "and",
    formula: (values) => values.join(" + "),
    apply: (values) => [total(values), 1],
  },
  average: {
    places: 2,
    name: (measures, isPart) => `${isPart ? "partial " : ""}average ${all(measures)}`,
    synonyms: ["mean"],
    joiner: "and",
    formula: (values) => `(${values.join(" + ")}) / ${values.length}`,
    apply: (values) => [total(values), values.length],
  },
  difference: {
    arity: 2,
    name: (measures) => naming(measures.length > 1 ? "difference of" : "difference in", measures, "minus"),
    synonyms: ["gap"],
    joiner: "minus",
    formula: ([a, b]) => `${a} - ${b}`,
    apply: ([a, b]) => [a.minus(b), 1],
  },
  change: {
    arity: 2,
    name: (measures) => naming(measures.length > 1 ? "change from" : "change in", measures, "to"),
    synonyms: [],
    directions: DIRECTIONS,
    roles: ["start", "end"],
    joiner: "to",
    formula: ([a, b]) => `${b} - ${a}`,
    apply: ([a, b]) => [b.minus(a), 1],
  },
  percent_change: {
    arity: 2,
    places: 2,
    name: (measures) => naming(measures.length > 1 ? "percent change from" : "percent change in", measures, "to"),
    synonyms: ["change"],
    directions: DIRECTIONS,
    unit: "%",
    roles: ["start", "end"],
    joiner: "to",
    formula: ([a, b]) => `(${b} - ${a}) / abs(${a}) * 100`,
    apply: ([a, b]) => [b.minus(a).times(100), a.abs()],
  },
  ratio: {
    arity: 2,
    places: 4,
    name: (measures) => naming("ratio of", measures, "to"),
    synonyms: [],
    unit: "",
    joiner: "divided by",
    formula: ([a, b]) => `${a} / ${b}`,
    apply: ([a, b]) => [a, b],
  },
  share: {
    places: 2,
    name: (measures, isPart) =>
      naming(
        isPart ? "share of" : "share of total",
        measures.map((one) => (isPart ? one : one.replace(/^total /i, ""))),
        "in",
      ),
    synonyms: ["percentage", "proportion"],
    unit: "%",
    roles: ["part", "whole"],
    joiner: "and",
    formula: ([part, ...whole]) => `${part} / ${whole.length > 1 ? `(${whole.join(" + ")})` : whole[0]} * 100`,
    apply: ([part, ...whole]) => [part.times(100), total(whole)],
  },
  round: {
    arity: 1,
    places: 0,
    name: (measures) => `rounded ${all(measures)}`,
    synonyms: [],
    joiner: "",
    formula: ([a]) => `${a}`,
    apply: ([a]) => [a, 1],
  },
} satisfies Record<string, Operation>;
