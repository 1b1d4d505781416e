import { toolOf } from "../../gate/glossary/terms.js";
import type { Column, Evidence, Glossary, GlossaryField } from "../../gate/index.js";

/** What the glossary says of the fields of this item's tool, leaving out those that are hidden. */
export function fieldsOf(item: Evidence, glossary: Glossary | undefined): Map<string, GlossaryField> {
  const { tools = {} } = glossary ?? {};
  const { fields = {} } = (Object.hasOwn(tools, toolOf(item)) && tools[toolOf(item)]) || {};
  return new Map(Object.entries(fields).filter(([, { hidden }]) => !hidden));
}

/** What the evidence itself declares of a column comes first. */
export function described(given: string | Column, fields: ReadonlyMap<string, GlossaryField>): Column {
  const column = typeof given === "string" ? { name: given } : given;
  const { names = [], codes, unit } = fields.get(column.name) ?? {};
  return { unit, ...column, synonyms: [...(column.synonyms ?? []), ...names], codes: { ...codes, ...column.codes } };
}

/** For the calculator, whose result must keep the unit of its operands. */
export function withTerms(item: Evidence, glossary: Glossary | undefined): Evidence {
  const fields = fieldsOf(item, glossary);
  if (item.kind !== "table" || fields.size === 0) return item;
  return { ...item, columns: item.columns.map((column) => described(column, fields)) };
}
