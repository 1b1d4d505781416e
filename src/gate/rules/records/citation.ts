import { type BoundClaim, constraintsOf } from "../../binding/records/claim.js";
import type { Mention, Option } from "../../binding/records/mention.js";
import { type Selection, select } from "../../binding/records/select.js";
import type { Cited } from "../../evidence/citations.js";

function citedOption(option: Option, cited: readonly Cited[]): Option[] {
  const { relation } = option;
  const own = cited.filter(({ item }) => item === relation.item);
  if (own.length === 0 || own.some(({ row }) => row === undefined)) return own.length === 0 ? [] : [option];
  const rows = new Set(own.map(({ row }) => row));
  return [{ ...option, test: (row) => option.test(row) && rows.has(relation.place(row).row) }];
}

/** A claim's facts must be in what it cites. The name that it hangs them on may come through a join. */
export function selectCited(claim: BoundClaim, cited: readonly Cited[]): Selection | undefined {
  const narrowed = new Map(
    claim.stated.map((mention) => [mention, mention.options.flatMap((option) => citedOption(option, cited))]),
  );
  const anyCited = [...narrowed.values()].some((options) => options.length > 0);
  const restricted = constraintsOf(claim).map((mention): Mention => {
    const options = narrowed.get(mention);
    const isJoinedName = anyCited && options?.length === 0 && mention.kind === "text" && mention.token.capital;
    return options && !isJoinedName ? { ...mention, options } : mention;
  });
  const selection = select(restricted, claim.parse.records);
  const original = constraintsOf(claim);
  return (
    selection && {
      rows: selection.rows,
      chosen: new Map(
        restricted.map((mention, at) => [original[at] as Mention, selection.chosen.get(mention) as Option]),
      ),
    }
  );
}
