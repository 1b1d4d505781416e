import type { BoundClaim } from "../../../binding/records/claim.js";
import type { Mention, Parse } from "../../../binding/records/mention.js";
import { place } from "../placed.js";
import { checkBystander } from "./bystander.js";
import { checkEquatedRows } from "./equated-rows.js";
import { checkLabelledText } from "./labelled-text.js";
import { checkListName } from "./list-name.js";
import { checkNamesakes } from "./namesake.js";
import { checkSiblings } from "./sibling.js";
import { checkSwap } from "./swap.js";

/** Text that is denied, or that only owns something, is given no role. */
function takesRole(parse: Parse, { kind, negated, isExcluded, last }: Mention): boolean {
  return kind === "text" && !negated && !isExcluded && parse.key(last + 1) !== "'s";
}

/** The right row, but a text cell given in the role of another column. */
export function checkRoles(claim: BoundClaim): void {
  checkLabelledText(claim);
  for (const mention of claim.frame.own) {
    const placed = takesRole(claim.parse, mention) && place(claim, mention);
    if (!placed) continue;
    checkSiblings(placed);
    checkNamesakes(placed);
    checkListName(placed);
    checkBystander(placed);
    checkSwap(placed);
    checkEquatedRows(placed);
  }
}
