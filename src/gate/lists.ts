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
