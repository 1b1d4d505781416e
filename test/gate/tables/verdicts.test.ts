import fc from "fast-check";
import { expect, test } from "vitest";
import type { Evidence } from "../../../src/gate/index.js";
import { gate } from "../support.js";
import { FORMS, type Plain } from "./printers.js";

const RUNS = Number(process.env.RUNS ?? 15);
const NAMES = ["Kelby", "Tern Harbour", "Osprey Point", "All Saints School", "Total Wine", "Lund"];

/** No figure is in two cells, so that a neighbour's figure is always wrong. */
const tables: fc.Arbitrary<Plain> = fc
  .tuple(
    fc.shuffledSubarray(NAMES, { minLength: 2 }),
    fc.uniqueArray(fc.integer({ min: 10, max: 999 }), { minLength: 2 * NAMES.length, maxLength: 2 * NAMES.length }),
  )
  .map(([names, figures]) => ({
    columns: ["depot", "vans", "drivers"],
    rows: names.map((name, at) => [name, figures[2 * at], figures[2 * at + 1]]),
  }))
  // A row called "Total …" that happens to hold the sum of the others cannot be told from a total.
  .filter(({ rows }) =>
    [1, 2].every(
      (at) => !rows.some((row) => 2 * Number(row[at]) === rows.reduce((sum, one) => sum + Number(one[at]), 0)),
    ),
  );

function draftsOn({ rows }: Plain): [draft: string, outcome: string][] {
  const [[name, vans, drivers], [, othersVans]] = rows;
  return [
    [`${name} has ${vans} vans.`, "pass"],
    [`${name} has ${vans} vans and ${drivers} drivers.`, "pass"],
    [`There are ${rows.length} depots.`, "pass"],
    [`${name} has ${othersVans} vans.`, "withheld"],
    [`${name} has ${drivers} vans.`, "withheld"],
    [`There are ${rows.length + 1} depots.`, "withheld"],
  ];
}

const native = (table: Plain): Evidence => ({ kind: "table", id: "result", ...table });

test.each([["a native table", native], ...FORMS])(
  "%s passes each true draft and no neighbour's figure",
  (_name, print) => {
    fc.assert(
      fc.property(tables, (table) => {
        const drafts = draftsOn(table);
        expect(drafts.map(([draft]) => [draft, gate.check({ evidence: [print(table)], draft }).outcome])).toEqual(
          drafts,
        );
      }),
      { numRuns: RUNS },
    );
  },
);
