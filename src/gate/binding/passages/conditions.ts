import { GAP } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";

/** The index just past the condition that opens at `at`. One that comes before its rule ends at a comma. */
export function endOfCondition(tokens: readonly Token[], at: number): number {
  const isFronted = at === 0 || tokens[at - 1]?.key === ";" || tokens[at - 1]?.role === "and";
  for (let end = at + 2; end < tokens.length; end++) {
    const { key, gap, role } = tokens[end] as Token;
    if (key === ";" || key === ")" || (key === "," && isFronted)) return end;
    if (gap === GAP.clause && role !== "and") return end;
  }
  return tokens.length;
}
