import { describe, expect, test } from "vitest";
import { depots, EVERY_GATE, gate, table, testTwins } from "./support.js";

const banks = table(
  "banks",
  ["bank", "branches", "iri"],
  [
    ["Bank of Alder", 20, "https://example.com/banks/alder"],
    ["Trust of Birch", 1, "https://example.com/banks/birch"],
    ["Cedar Bank", 4, "https://example.com/banks/cedar"],
  ],
);
const IRI = "The IRI of Cedar Bank is https://example.com/banks";

describe.each(EVERY_GATE)("$name", ({ gate: judge }) => {
  testTwins(
    [depots, banks],
    [
      ["an invented name with a real number", "Kelby has 2 late shipments.", "Marlow has 2 late shipments."],
      ["an invented name with an invented number", "Kelby has 2 late shipments.", "Marlow has 77 late shipments."],
      ["an invented name in lower case", "kelby has 2 late shipments.", "marlow has 2 late shipments."],
      ["a sibling row's number", "Osprey Point has 9 late shipments.", "Kelby has 9 late shipments."],
      ["a number that was never fetched", "Kelby has 30 vans.", "Kelby has 31 vans."],
      ["an invented IRI", `${IRI}/cedar.`, `${IRI}/dogwood.`],
      ["a citation out of range", "Kelby has 30 vans [1].", "Kelby has 30 vans [7]."],
      ["a spelled count", "Kelby has 2 late shipments.", "Kelby has three late shipments."],
      ["a compound count", "Tern Harbour has 21 late shipments.", "Bank of Alder has twenty one branches."],
      ["a hyphenated count", "Tern Harbour has 21 late shipments.", "Kelby has thirty-two vans."],
      ["a count with a scale", "Tern Harbour has 300 vans.", "Kelby has two hundred late shipments."],
      ["a number echoed from the question", "Kelby has 30 vans.", "Kelby has 45 vans."],
      ["recombined names", "Tern Harbour has 300 vans.", "Tern Point has 300 vans."],
      ["names recombined across a connective", "Bank of Alder has 20 branches.", "Bank of Birch has 20 branches."],
      ["names recombined across tables", "Cedar Bank has 4 branches.", "Kelby Bank has 4 branches."],
      ["names recombined across a listed word", "Cedar Bank has 4 branches.", "Cedar Bank of Birch has 4 branches."],
    ],
    "Does Kelby have 45 vans?",
    judge,
  );
});

describe("three rows of seventeen", () => {
  const evidence = [{ ...depots, returnedRows: 3, totalRows: 17, rowLimit: 3, truncated: true }];
  const draft =
    "The following depots have late shipments: Kelby: 2 late shipments, Tern Harbour: 21 late shipments, " +
    "Osprey Point: 9 late shipments. Additionally, there are 14 more depots, making 17 in total.";

  test("natural narration passes at standard", () => {
    expect(gate.check({ evidence, draft }).outcome).toBe("pass");
  });

  test.each([
    ["Kelby: 2", "Kelby: 9"],
    ["Kelby", "Marlow"],
    ["14 more", "17 more"],
    ["17 in total", "14 in total"],
    ["17 in total", "32 in total"],
  ])("%s changed to %s is withheld", (right, wrong) => {
    expect(gate.check({ evidence, draft: draft.replace(right, wrong) }).outcome).toBe("withheld");
  });
});
