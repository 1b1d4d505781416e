import { type BoundClaim, constraintsOf } from "../../binding/records/claim.js";
import type { Mention, Option } from "../../binding/records/mention.js";
import { type Selection, select } from "../../binding/records/select.js";
import type { Cited } from "../../evidence/citations.js";

/** The option, held to the cited rows, or nothing if its source is not cited. */
function citedOption(option: Option, cited: readonly Cited[]): Option[] {
  const { relation } = option;
  const rows = new Set(cited.filter(({ item }) => item === relation.item).map(({ row }) => row));
  if (rows.size === 0) return [];
  const isWholeSource = rows.has(undefined);
  if (isWholeSource) return [option];
  return [{ ...option, test: (row) => option.test(row) && rows.has(relation.place(row).row) }];
}

/** A claim's facts must be in what it cites. The name that it hangs them on may come through a join. */
function selectCited(claim: BoundClaim, cited: readonly Cited[]): Selection | undefined {
  const narrowed = new Map(
    claim.stated.map((mention) => [mention, mention.options.flatMap((option) => citedOption(option, cited))]),
  );
  const isAnyCited = [...narrowed.values()].some((options) => options.length > 0);
  const constraints = constraintsOf(claim);
  const restricted = constraints.map((mention): Mention => {
    const options = narrowed.get(mention);
    const isJoinedName = isAnyCited && options?.length === 0 && mention.kind === "text" && mention.token.capital;
    return options && !isJoinedName ? { ...mention, options } : mention;
  });
  const selection = select(restricted, claim.parse.records);
  if (!selection) return undefined;
  const chosen = new Map<Mention, Option>();
  for (const [at, mention] of restricted.entries())
    chosen.set(constraints[at] as Mention, selection.chosen.get(mention) as Option);
  return { rows: selection.rows, chosen };
}

/** A claim about a set of rows need only cite their source. */
function selectionIfCited({ selection }: BoundClaim, cited: readonly Cited[]): Selection | undefined {
  for (const relation of selection.rows.keys()) if (cited.some(({ item }) => item === relation.item)) return selection;
  return undefined;
}

/** Narrows a claim to the rows that its sentence cites, or reports that it is not in them. */
export function checkCitation(claim: BoundClaim, cited: readonly Cited[], isCounted: boolean): BoundClaim {
  if (cited.length === 0) return claim;
  const { parse, stated, aboutSet } = claim;
  const selection = isCounted || stated.length === 0 ? selectionIfCited(claim, cited) : selectCited(claim, cited);
  if (selection) return { ...claim, selection };
  const [relation] = claim.selection.rows.keys();
  const mention = (stated.at(-1) ?? aboutSet[0]) as Mention;
  parse.report("wrong-citation", mention, () => `This is in ${relation?.item.id}, but not in what the sentence cites.`);
  return claim;
}
