/** Names of roles, classes and signals are compared and looked up far more often than they are made. */

/** The engine keeps one copy of each property's name, and compares two of those without reading them. */
export const interned = <Name extends string>(name: Name): Name =>
  Object.keys({ __proto__: null, [name]: 0 })[0] as Name;

/** A set of so few names that going through them is quicker than hashing. */
export class FewNames<Name extends string> {
  readonly names: readonly Name[];

  constructor(names: Iterable<Name>) {
    this.names = [...new Set(names)];
  }

  get size(): number {
    return this.names.length;
  }

  has(name: Name | undefined): boolean {
    if (name === undefined) return false;
    for (let at = 0; at < this.names.length; at++) if (this.names[at] === name) return true;
    return false;
  }

  [Symbol.iterator](): Iterator<Name> {
    return this.names.values();
  }
}

/** Puts each name together only once. Its parts must come from closed lists, never from a request. */
export function namer<First, Second = void>(
  nameOf: (first: First, second: Second) => string,
): (first: First, second: Second) => string {
  const made = new Map<First, Map<Second, string>>();
  return (first, second) => {
    const known = made.get(first)?.get(second);
    if (known !== undefined) return known;
    const name = interned(nameOf(first, second));
    made.set(first, (made.get(first) ?? new Map<Second, string>()).set(second, name));
    return name;
  };
}
