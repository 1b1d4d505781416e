import type { ParameterConfig } from "./config.js";
import type { Statement } from "./statement.js";

const EXACTLY = " COLLATE BINARY ";
const QUOTED_OR_COMMENT = /'[^']*'|"[^"]*"|--[^\n]*|\/\*[\s\S]*?\*\//g;
const BRACKET_OR_GAP = /(\b(?:not\s+)?in\s*\((?!\s*(?:select|with)\b))|[()\0]/gi;

/**
 * A file's text compares without case, as people expect of a spreadsheet, but ANN is not Ann. This makes each
 * comparison with a value from the principal exact. In `x IN (a, b)` SQLite takes the rule from x alone.
 */
export function comparingPrincipalExactly(
  statement: Statement,
  parameters: Readonly<Record<string, ParameterConfig>>,
): Statement {
  const sql = statement.pieces.join("\0");
  const bare = sql.replace(QUOTED_OR_COMMENT, (text) => " ".repeat(text.length));
  const places = new Set<number>();
  const openLists: (number | undefined)[] = [];
  let gap = 0;
  for (const { 0: mark, 1: list, index } of bare.matchAll(BRACKET_OR_GAP)) {
    if (mark === ")") openLists.pop();
    else if (mark !== "\0") openLists.push(list ? index : undefined);
    else if (parameters[statement.parameters[gap++] as string]?.from) {
      for (const place of [...openLists, index + 1]) if (place !== undefined) places.add(place);
    }
  }
  const cuts = [0, ...places].sort((one, other) => one - other);
  const exact = cuts.map((start, at) => sql.slice(start, cuts[at + 1])).join(EXACTLY);
  return { ...statement, pieces: exact.split("\0") };
}
