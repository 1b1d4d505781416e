/** Work that outlives a visit to another view. It is held in memory alone, and signing out ends it. */

import { type Dispatch, type StateUpdater, useLayoutEffect, useState } from "preact/hooks";

const kept = new Map<string, unknown>();

addEventListener("signout", () => kept.clear());

/** Each principal has its own. What was begun with no key passes to whoever signs in next. */
export function useKept<Value>(
  name: string,
  principal: string | undefined,
  initial: Value,
): [Value, Dispatch<StateUpdater<Value>>] {
  const own = principal === undefined ? name : `${name} ${principal}`;
  const [value, setValue] = useState(() => (kept.get(name) ?? kept.get(own) ?? initial) as Value);
  useLayoutEffect(() => {
    kept.delete(name);
    if (value === initial) kept.delete(own);
    else kept.set(own, value);
  }, [name, own, value, initial]);
  return [value, setValue];
}
