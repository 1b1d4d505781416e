import type { BoundClaim } from "../../binding/records/claim.js";
import type { Parse } from "../../binding/records/mention.js";
import type { Argument } from "../../binding/records/records.js";
import { wordSet } from "../../rulebook/grammar.js";
import { roleAt } from "./wording.js";

const THE_WHOLE = wordSet("company firm organization organisation business bank hospital group");
const NOUN_REACH = 2;

/** "For all products" or "across the company", where the query asked for one product. */
function widens(parse: Parse, at: number, { name }: Argument): boolean {
  if (parse.key(at) === "across") return THE_WHOLE.has(parse.key(at + NOUN_REACH));
  const noun = parse.tokens[at + 1]?.word;
  const isObject =
    roleAt(parse, at) === "universal" && roleAt(parse, at - 1) === "preposition" && parse.key(at - 1) !== "of";
  return isObject && noun !== undefined && parse.records.reader.lexicon.word(name.toLowerCase()).stem === noun.stem;
}

/** What a filtered query found is not true of what it filtered out. */
export function checkScope({ parse, selection }: BoundClaim): void {
  for (const argument of parse.records.arguments) {
    if (
      !selection.rows.has(argument.relation) ||
      argument.isSearch ||
      !argument.tokens[0] ||
      argument.tokens[0].quantity
    )
      continue;
    const token = parse.tokens.find((_, at) => widens(parse, at, argument));
    if (token) parse.report("incomplete-result", token, () => `The query was for one ${argument.name} only.`);
  }
}
