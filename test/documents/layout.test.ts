import fc from "fast-check";
import { expect, test } from "vitest";
import { extract } from "../../src/sources/documents/read/index.js";
import { page, pdf, picture, rule } from "./pdf.mjs";

const read = (...pages) => extract("a.pdf", pdf(pages));
const column = (x, top, lines, size = 10) => lines.map((text, at) => [x, top + 12 * at, text, size]);

const MEMBERS = [
  "Members may borrow up to",
  "six books at one time and",
  "must return them within",
  "21 days of the loan.",
];
const VISITORS = ["Visitors may use the reading", "room and must leave it within", "two hours of their arrival."];

test("columns are read one after the other, whatever order they were drawn in", async () => {
  const lines = [
    [200, 80, "Rules of the library and reading room", 12],
    ...column(72, 110, MEMBERS),
    ...column(320, 110, VISITORS),
    [72, 200, "These rules apply on every day on which the library is open to the public."],
  ];
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(lines, { minLength: lines.length }), async (drawn) => {
      const { text, grids } = await read(drawn);
      expect(grids).toEqual([]);
      expect(text.trim().split(/\n+/)).toEqual([lines[0][2], MEMBERS.join(" "), VISITORS.join(" "), lines.at(-1)[2]]);
    }),
    { numRuns: 10 },
  );
});

test("rules around a masthead do not make columns a table", async () => {
  const lines = (word) => Array.from({ length: 30 }, () => `the ${word} may read in the room`);
  const head = [[72, 90, "Notices"], [320, 90, "Number 4"], rule(72, 96, 540, 96), rule(72, 99, 540, 99)];
  const { text } = await read([...head, ...column(72, 112, lines("members")), ...column(320, 112, lines("visitors"))]);
  expect(text).toContain(lines("members").join(" "));
});

test("a word that was drawn last is read where it stands", async () => {
  expect(
    (
      await read([
        [72, 100, "The fee is"],
        [162, 100, "refundable."],
        [138, 100, "not"],
      ])
    ).text.trim(),
  ).toBe("The fee is not refundable.");
});

test("a footnote does not cut the sentence that runs on into the next column", async () => {
  const first = [
    "The library lends to all of",
    "its members at no charge and",
    "asks only that they bring",
    "each book back to the desk",
  ];
  const { text } = await read([
    ...column(72, 110, first),
    [72, 170, "1 Or to the night box.", 7],
    ...column(320, 110, ["within a month of the day", "on which it was lent."]),
  ]);
  expect(text).toMatch(/to the desk within a month .* lent\.\s+1 Or to the night box/);
});

test.each([
  [
    "a note's mark",
    [
      [72, 100, "The fee is $450"],
      [162, 96, "2", 7],
      [170, 100, "a year."],
    ],
    "The fee is $450² a year.",
  ],
  [
    "a power drawn first",
    [
      [96, 96, "-6", 7],
      [72, 100, "x 10"],
    ],
    "x 10⁻⁶",
  ],
  [
    "a mark in full-size type",
    [
      [72, 100, "$450"],
      [96, 96, "2"],
    ],
    "$450²",
  ],
  [
    "a letter",
    [
      [72, 100, "$450"],
      [96, 96, "b", 7],
    ],
    "$450^b",
  ],
  [
    "an ordinal",
    [
      [72, 100, "The 5"],
      [102, 96, "th", 7],
    ],
    "The 5th",
  ],
])("a superscript is no digit: %s", async (_name, lines, text) => {
  expect((await read(lines)).text.trim()).toBe(text);
});

test("a clause beside its number is prose", async () => {
  const clauses = ["Fees are due in 30 days.", "Notice is 60 days.", "The cap is $500."];
  const { text, grids } = await read(
    clauses.flatMap((words, at) => [
      [72, 100 + 14 * at, `${at + 1}.`],
      [108, 100 + 14 * at, words],
    ]),
  );
  expect([text.trim().split("\n"), grids]).toEqual([clauses.map((words, at) => `${at + 1}. ${words}`), []]);
});

test("figures side by side that are in no table ground nothing", async () => {
  const { text } = await read([
    [72, 100, "Sales grew."],
    [72, 200, "North"],
    [200, 200, "41"],
    [300, 200, "38"],
  ]);
  expect(text).toMatch(/North/);
  expect(text).not.toMatch(/41|38/);
});

test.each([
  ["a scan", [picture()], [2]],
  ["a scan with a stamped page number", [picture(), [280, 760, "Page 2 of 2"]], [2]],
  ["a scan with a Bates number and a legend", [picture(), [72, 400, "CONFIDENTIAL"], [480, 760, "KLB-000214"]], [2]],
  ["a picture of text under a caption", [picture(500, 500), [72, 100, "Figure 1. The checklist"]], [2]],
  ["a scan that has had OCR", [picture(), "3 Tr", [72, 100, "The deposit is $900."]], []],
  ["a short page with a logo", [picture(60, 60), [72, 100, "Signed for the Supplier."]], []],
  ["an empty page", [], []],
])("unread pages: %s", async (_name, second, unread) => {
  expect((await read(page("The deposit is $500."), second)).unreadPages).toEqual(unread);
});

test("a scan whose only text is its stamp is refused", async () => {
  await expect(read([picture(), [480, 760, "KLB-000214"]])).rejects.toThrow("Run OCR");
});
