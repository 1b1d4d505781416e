/** A cell holds one value, so a record in a cell becomes a column for each of its fields. */
import type { Cell } from "../../gate/contract.js";
import type { Rows } from "./database.js";

const MOST_FIELDS = 200;

const isCell = (value: unknown): value is Cell => value === null || typeof value !== "object";

/** A list of plain values stays one cell. Its separator is not a comma, which would join 12 and 345 into one number. */
function addFields(fields: Map<string, Cell>, name: string, value: unknown): Map<string, Cell> {
  if (isCell(value) || (Array.isArray(value) && value.every(isCell))) {
    if (fields.has(name)) throw new Error("two fields of one JSON value would be given the same column name");
    const items = [value].flat().filter((item) => item !== null);
    return fields.set(name, items.length > 1 ? items.join("; ") : (items[0] ?? null));
  }
  for (const [key, member] of Object.entries(value as object)) {
    addFields(fields, `${name}_${Array.isArray(value) ? Number(key) + 1 : key}`, member);
  }
  return fields;
}

export function flatten(names: readonly string[], values: readonly unknown[][]): Omit<Rows, "total"> {
  const columns = names.flatMap((origin, at) => {
    const cells = values.map((row) => addFields(new Map(), origin, row[at]));
    const fields = new Set(cells.flatMap((own) => [...own.keys()]));
    if (fields.size > MOST_FIELDS)
      throw new Error(`the column ${origin} has over ${MOST_FIELDS} fields; select those that you need`);
    if (fields.size > 1 && cells.every((own) => own.get(origin) == null)) fields.delete(origin);
    return (fields.size > 0 ? [...fields] : [origin]).map((name) => ({ name, origin, cells }));
  });
  return {
    columns: columns.map(({ name }) => name),
    origins: columns.map(({ origin }) => origin),
    rows: values.map((_, row) => columns.map(({ name, cells }) => cells[row]?.get(name) ?? null)),
  };
}
