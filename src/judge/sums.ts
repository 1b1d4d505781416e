/** A judge names an operation and cells. The calculator works it out, so no figure is the judge's own. */
import { type CheckRequest, type Docket, FactlatchError, type Gate, type Pointer } from "../gate/index.js";
import { OPERATIONS, type Operation } from "../sources/calculator/operations.js";
import { calculate } from "../sources/calculator/tool.js";
import { numbered } from "../sources/numbering.js";

const CELL = /^(r\d+)\.(.*)$/s;

/** The calculator's number for each row of a table, by the row's address. It reads no JSON. */
function rowNumbers({ evidence }: CheckRequest, { sources }: Docket): Map<string, number> {
  const tables = new Map(sources.map(({ about, tables: [table] }) => [about.id, table?.rows ?? []]));
  return new Map(
    numbered(evidence).flatMap(({ item, first }) => {
      const rows = tables.get(item.id) ?? [];
      const isWhole = item.kind === "table" && rows.length === item.rows.length;
      return isWhole ? rows.map(({ address }, at) => [address, first + at] as const) : [];
    }),
  );
}

function callOf([operation = "", ...cells]: readonly string[], stated: string, rows: ReadonlyMap<string, number>) {
  const operands = cells.map((cell) => {
    const [, row = "", column] = CELL.exec(cell) ?? [];
    return { row: rows.get(row), column };
  });
  // An average or a share has no exact spelling, so it gets as many places as the draft gave it.
  const isInexact = (OPERATIONS as Record<string, Operation>)[operation]?.places !== undefined;
  return { operation, operands, places: isInexact ? (/\.(\d+)/.exec(stated)?.[1]?.length ?? 0) : undefined };
}

/** A hedged or spelled total is put to the judge as a value, since the gate cannot be sure that it is in no cell. */
export function asSum(pointer: Pointer): Pointer {
  const [operation = "", operand = ""] = pointer.places;
  const isFormula = pointer.kind === "value" && Object.hasOwn(OPERATIONS, operation) && CELL.test(operand);
  return isFormula ? { ...pointer, kind: "sum" } : pointer;
}

/** The request with each result in its evidence, and the pointers to those. Undefined if the calculator refuses any. */
export function withSums(
  gate: Gate,
  request: CheckRequest,
  docket: Docket,
  given: readonly Pointer[],
): { request: CheckRequest; pointers: Pointer[] } | undefined {
  const shown = { ...request, evidence: gate.shown(request.evidence) };
  const rows = rowNumbers(shown, docket);
  const sums = given.filter(({ kind }) => kind === "sum");
  const taken = new Set(request.evidence.map((item) => item?.id));
  let copy = 0;
  try {
    const results = sums.map(({ claim, start, places }) => {
      const stated = docket.points?.find(
        (point) => point.kind !== "wording" && point.claim === claim && point.start === start,
      );
      const result = calculate(callOf(places, stated?.text ?? "", rows), shown.evidence, gate.policy.locale);
      while (taken.has(`${result.id}_${++copy}`));
      return { ...result, id: `${result.id}_${copy}` };
    });
    const enlarged = { ...request, evidence: [...request.evidence, ...results] };
    const { sources } = gate.docket(enlarged);
    const pointers = given.map((pointer) => {
      if (pointer.kind !== "sum") return pointer;
      const table = sources.at(sums.indexOf(pointer) - sums.length)?.tables[0];
      return { ...pointer, places: [`${table?.rows[0]?.address}.${table?.columns.at(-1)?.name}`] };
    });
    return { request: enlarged, pointers };
  } catch (error) {
    if (error instanceof FactlatchError) return undefined;
    throw error;
  }
}
