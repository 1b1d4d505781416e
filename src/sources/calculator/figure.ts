import type { Cell } from "../../gate/contract.js";

/** A cell's number, as a plain decimal. */
export interface Figure {
  readonly decimal: string;
  /** The currency or percent sign that is printed with it. */
  readonly sign: string | undefined;
}

const DECIMAL = /^-?\d+(\.\d+)?(e[+-]?\d{1,3})?$/;
const PRINTED = /^(\(?)([-−]?)([A-Z]{0,2}\p{Sc}|[A-Z]{3} )?(\(?)([-−]?)(\d[\d.,]*) ?(\)?)(%|\p{Sc}|[A-Z]{3})?(\)?)$/u;
const WITH_POINT = /^(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?$/;

export const isNumber = (cell: Cell | undefined): boolean => DECIMAL.test(String(cell));

/** Reads "1200.5" and, as a document prints them, "$1,200", "(35)" and "4.7%". */
export function figureOf(cell: Cell | undefined, decimalComma: boolean): Figure | undefined {
  const text = String(cell);
  const isGrouped = decimalComma && typeof cell === "string" && /^-?[1-9]\d{0,2}\.\d{3}$/.test(text);
  if (isNumber(cell) && !isGrouped) return { decimal: text, sign: undefined };
  const [, open, minus, currency, inner, innerMinus, printed, close, unit, outer] = PRINTED.exec(text) ?? [];
  const digits = decimalComma ? printed?.replace(/[.,]/g, (mark) => (mark === "." ? "," : ".")) : printed;
  const [opens, closes] = [`${open}${inner}`, `${close}${outer}`];
  const negatives = `${opens}${minus}${innerMinus}`.length;
  if (!digits || !WITH_POINT.test(digits) || opens.length !== closes.length || negatives > 1 || (currency && unit))
    return undefined;
  return { decimal: (negatives ? "-" : "") + digits.replaceAll(",", ""), sign: (currency ?? unit)?.trim() };
}
