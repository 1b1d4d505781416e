import type { Placed } from "../placed.js";

/** "Has 4 beds and 4 nurses" needs two cells that hold a 4. */
export function isRepeated({ mention, field, row }: Placed, nearby: readonly Placed[]): boolean {
  const { token, first, names, holders } = mention;
  const isMoment = token.date?.day !== undefined || token.time !== undefined;
  if (names && !isMoment) return false;
  const wasGiven = nearby.some(
    (other) =>
      other.field === field &&
      other.row === row &&
      other.mention.first < first &&
      other.mention.token.key === token.key,
  );
  return wasGiven && holders?.filter(({ test, relation }) => relation !== field.relation || test(row)).length === 1;
}
