/** A model copies what it is shown, and nobody should be told that they have "1520000 cents". */

import Big from "big.js";
import type { Column } from "../gate/index.js";

const CENTS_IN_NAME = /(?<=.)(?:[_ ](?:in[_ ])?cents|_CENTS|(?<=[a-z])(?:In)?Cents)$/;
const CENTS_IN_UNIT = /^(?:([A-Z]{3}) )?cents?$/i;
const NUMBER = /^-?\d+(?:\.\d+)?$/;

export const isInCents = ({ name, unit = "" }: Column): boolean => CENTS_IN_NAME.test(name) || CENTS_IN_UNIT.test(unit);

export const withoutCents = (name: string): string => name.replace(CENTS_IN_NAME, "");

/** "USD" of "USD cents", or of "USD" on a column whose name says cents. */
export const currencyOf = ({ unit = "" }: Column): string => unit.replace(CENTS_IN_UNIT, "$1");

/** Exact: a part of a cent keeps its digits. Anything but a number is left as it is. */
export function asMoney<Value>(cents: Value): Value | string {
  if (!["number", "string"].includes(typeof cents) || !NUMBER.test(String(cents))) return cents;
  const [whole, fraction = ""] = new Big(String(cents)).times("0.01").toFixed().split(".");
  return `${whole}.${fraction.padEnd(2, "0")}`;
}
