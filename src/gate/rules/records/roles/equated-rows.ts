import type { Placed } from "../placed.js";
import { hitsAt, isExact, isMentioned, mayBeFrom, roleAt } from "../wording.js";

/** "The owner of Quillon is Halvorsen" answers with another row's name, where the owner's cell belongs. */
export function checkEquatedRows({ claim: { parse }, mention, field }: Placed): void {
  if (roleAt(parse, mention.first - 1) !== "copula") return;
  const before = parse.around(mention.first, "clause").filter((at) => at < mention.first);
  const subject = parse.mentions.find(
    (other) => other.kind === "text" && before.includes(other.first) && mayBeFrom(other, field),
  );
  if (!subject) return;
  const asked = before
    .filter((at) => at < subject.first && parse.key(at + 1) === "of")
    .flatMap((at) => hitsAt(parse, at).filter(isExact))
    .find((hit) => hit.field?.kind === "text" && hit.field !== field && !isMentioned(parse, hit.field))?.field;
  if (asked)
    parse.report("swapped-roles", mention, () => `${parse.words(mention)} is a ${field.name}, not the ${asked.name}.`);
}
