export function append<Key, Value>(map: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = map.get(key);
  if (list) list.push(value);
  else map.set(key, [value]);
}

export function groupBy<Key, Value>(values: Iterable<Value>, keyOf: (value: Value) => Key): Map<Key, Value[]> {
  const groups = new Map<Key, Value[]>();
  for (const value of values) append(groups, keyOf(value), value);
  return groups;
}

/** All the values that share the highest score, if that score is above zero. */
export function best<Value>(values: Iterable<Value>, scoreOf: (value: Value) => number): Value[] {
  let top = 0;
  let found: Value[] = [];
  for (const value of values) {
    const score = scoreOf(value);
    if (score > top + 1e-9) [top, found] = [score, [value]];
    else if (score > 0 && score > top - 1e-9) found.push(value);
  }
  return found;
}

/** As `values.flatMap(map)`, which the engine runs several times slower than this loop. */
export function flatMap<Value, Result>(
  values: readonly Value[],
  map: (value: Value, at: number) => Result | readonly Result[],
): Result[] {
  const all: Result[] = [];
  for (let at = 0; at < values.length; at++) {
    const mapped = map(values[at] as Value, at);
    if (Array.isArray(mapped)) for (const one of mapped) all.push(one);
    else all.push(mapped as Result);
  }
  return all;
}

/** As `values[at]`, where `at` may be negative. The engine looks such an index up as a name, which is slow. */
export const itemAt = <Value>(values: readonly Value[], at: number): Value | undefined =>
  at < 0 ? undefined : values[at];

/** One value for each key: the last, in the place of the first. */
export function onceEach<Value>(values: Value[], keyOf: (value: Value) => unknown): Value[] {
  if (values.length < 2) return values;
  const kept = new Map<unknown, Value>();
  for (const value of values) kept.set(keyOf(value), value);
  return [...kept.values()];
}

export const distinct = <Value>(values: Value[]): Value[] => (values.length < 2 ? values : [...new Set(values)]);

export function appendAll<Value>(list: Value[], values: readonly Value[]): void {
  for (const value of values) list.push(value);
}
