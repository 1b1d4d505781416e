/** The value that one of Python's printed constructors stands for. */
import { type Printed, printedList, printedRecord } from "./block.js";
import { spellDuration } from "./duration.js";

export interface Call {
  /** Without its module. */
  readonly name: string;
  readonly positional: readonly Printed[];
  readonly named: ReadonlyMap<string, Printed>;
  readonly from: number;
  readonly to: number;
}

const DAY_SECONDS = 86_400;
const padded = (part: unknown, length = 2): string => String(part ?? 0).padStart(length, "0");
const dateOf = ([year, month, day]: readonly unknown[]): string => `${padded(year, 4)}-${padded(month)}-${padded(day)}`;
const timeOf = ([hour, minute, second]: readonly unknown[]): string =>
  `${padded(hour)}:${padded(minute)}:${padded(second)}`;

function spellSeconds(seconds: number): string {
  const part = (length: number): number => Math.trunc(seconds / length);
  const second = Number((seconds % 60).toFixed(6));
  return spellDuration({ day: part(DAY_SECONDS), hour: part(3600) % 24, minute: part(60) % 60, second });
}

function scalarOf({ name, positional, named }: Call): string | null | undefined {
  const values = positional.map(({ value }) => value);
  const amount = (key: string, at: number): number => Number(named.get(key)?.value ?? values[at] ?? 0);
  const zone = /utc/i.test(JSON.stringify(named.get("tzinfo")?.value ?? "")) ? "Z" : "";
  if (name === "Decimal" && values[0] === "NaN") return null;
  if (!values.every(Number.isInteger)) return undefined;
  if (name === "date" && values.length === 3) return dateOf(values);
  if (name === "datetime" && values.length >= 3) return `${dateOf(values)}T${timeOf(values.slice(3))}${zone}`;
  if (name === "time" && values.length >= 2) return timeOf(values);
  if (name !== "timedelta") return undefined;
  return spellSeconds(amount("days", 0) * DAY_SECONDS + amount("seconds", 1) + amount("microseconds", 2) / 1e6);
}

/** `OrderedDict([('a', 1)])`, as Python printed it before 3.12. */
function fromPairs({ members, from, to }: Printed): Printed {
  const pairs = [...(members?.values() ?? [])].map((pair): [string, Printed] => [
    String(pair.members?.get("0")?.value),
    pair.members?.get("1") ?? pair,
  ]);
  return printedRecord(new Map(pairs), from, to);
}

export function valueOfCall(call: Call): Printed {
  const { name, positional, named, from, to } = call;
  const value = scalarOf(call);
  if (value !== undefined) return { value, from, to };
  const [first, last] = [positional[0], positional.at(-1)];
  if (!first || !last) return printedRecord(named, from, to);
  if (/^(?:OrderedDict|RealDictRow|dict_items)$/.test(name) && Array.isArray(first.value)) return fromPairs(first);
  // Decimal('1.50'), UUID('…'), np.int64(3) and array([…], dtype=…) wrap their one value.
  if (positional.length === 1 || name === "defaultdict") return last;
  return printedList(positional, from, to);
}
